import type { Capsule, Question } from '../domain/capsule/schema.js';
import { allQuestions } from '../domain/capsule/structure.js';
import { bind, settle } from '../domain/expressions/late-values.js';
import { optionsOf } from '../domain/intake/read-answer.js';
import type { Json, JsonObject } from '../domain/json.js';
import type { Tool } from '../domain/tool.js';

/** A test file for a capsule that `capsule new` has written: each of its steps is called once, with sample answers. */
export function firstTest(capsule: Capsule, tools: readonly Tool[]): object {
  const answers = Object.fromEntries(allQuestions(capsule).map((question) => [question.id, sampleFor(question)]));
  const calls = capsule.modules
    .flatMap(({ steps }) => steps)
    .map(({ id, with: args }) => ({ step: id, with: settle(bind(args, { answers }), { module: '' }) }));
  const facts = tools.flatMap(({ name, built_in, effect, repeatable }): [string, JsonObject][] =>
    built_in ? [] : [[name, { effect, idempotent: repeatable }]],
  );
  return {
    tools: facts.length > 0 ? Object.fromEntries(facts) : undefined,
    tests: [{ name: 'makes its calls', answers, expect: { calls } }],
  };
}

function sampleFor({ id, type, options, default: offered, min, max = Infinity }: Question): Json {
  if (offered !== undefined) return offered;
  const choices = Array.isArray(options) ? optionsOf({ options }).map(({ value }) => value) : [];
  const size = Math.min(min ?? 1, max);
  const text = `${type === 'secret' ? 'not-a-real' : 'my'}-${id}`.padEnd(min ?? 0, 'x').slice(0, max);
  const samples: Partial<Record<Question['type'], () => Json>> = {
    email: () => 'someone@example.com',
    url: () => 'https://example.com/',
    date: () => '2026-01-31',
    number: () => size,
    boolean: () => true,
    select: () => choices[0] ?? null,
    multi_select: () => choices.slice(0, Math.max(size, 1)),
    list: () => Array.from({ length: Math.max(size, 1) }, (_, at) => `item-${at + 1}`),
  };
  return samples[type]?.() ?? text;
}
