import { isMarkerKey } from '../expressions/markers.js';
import { compilePattern } from '../expressions/pattern.js';
import type { Fault } from '../faults.js';
import { sortGraph } from '../graph.js';
import { readAnswer } from '../intake/read-answer.js';
import { walk, type Path } from '../json.js';
import { LIMITS } from '../limits.js';
import { messageOf } from '../refusal.js';
import { suggestion } from '../wording.js';
import type { Capsule, Module, Question } from './schema.js';
import { moduleGraph, stepGraph } from './structure.js';

export function questionsWithPaths(capsule: Capsule): { question: Question; path: Path }[] {
  return [
    ...capsule.intake_schema.map((question, at) => ({ question, path: ['intake_schema', at] })),
    ...capsule.modules.flatMap(({ questions }, index) =>
      questions.map((question, at) => ({ question, path: ['modules', index, 'questions', at] })),
    ),
  ];
}

/** Ids, cycles and questions: what must be sound before expressions can be checked. */
export function* structureFaults(capsule: Capsule): Generator<Fault> {
  const questions = questionsWithPaths(capsule);
  yield* duplicates(
    'question',
    questions.map(({ question, path }) => [question.id, path]),
  );
  yield* duplicates(
    'module',
    capsule.modules.map(({ id }, index) => [id, ['modules', index]]),
  );
  for (const { question, path } of questions) {
    for (const [key, message] of questionFaults(question)) yield { path: [...path, key], message };
  }

  for (const [at, pattern] of (capsule.patterns ?? []).entries()) {
    const message = patternFault(`(?i)${pattern}`);
    if (message) yield { path: ['patterns', at], message };
  }
  const { follows } = capsule;
  if (follows && !questions.some(({ question }) => question.id === follows && question.remember))
    yield { path: ['follows'], message: `"${follows}" must be a question with "remember: session"` };

  const { cycle } = sortGraph(moduleGraph(capsule));
  if (cycle) {
    const path = ['modules', capsule.modules.findIndex(({ id }) => id === cycle[0]), 'depends_on'];
    yield { path, message: `modules depend on each other: ${cycle.join(' -> ')}` };
  }
  for (const [index, module] of capsule.modules.entries()) yield* moduleFaults(module, ['modules', index]);
  if (capsule.modules.reduce((count, { steps }) => count + steps.length, 0) > LIMITS.steps) {
    yield { path: ['modules'], message: `a plan may have at most ${LIMITS.steps} steps` };
  }
  for (const [, path] of walk(capsule)) {
    const key = String(path.at(-1));
    if (isMarkerKey(key)) yield { path, message: `the key "${key}" is reserved; only the compiler writes it` };
  }
}

function* duplicates(kind: string, entries: [string, Path][]): Generator<Fault> {
  const seen = new Set<string>();
  for (const [id, path] of entries) {
    if (seen.has(id)) yield { path: [...path, 'id'], message: `there is already a ${kind} "${id}"; rename one` };
    seen.add(id);
  }
}

function* moduleFaults(module: Module, path: Path): Generator<Fault> {
  if (!module.selected && !module.optional) {
    yield { path: [...path, 'selected'], message: 'only a module with "optional: true" can be left out' };
  }
  yield* duplicates(
    'step',
    module.steps.map(({ id }, index) => [id, [...path, 'steps', index]]),
  );
  const graph = stepGraph(module);
  for (const [index, step] of module.steps.entries()) {
    for (const [at, id] of (step.needs ?? []).entries()) {
      if (graph.has(id)) continue;
      yield {
        path: [...path, 'steps', index, 'needs', at],
        message: `unknown step "${id}"${suggestion(id, graph.keys())}`,
      };
    }
  }
  const { cycle } = sortGraph(graph);
  if (cycle && graph.size === module.steps.length) {
    const index = module.steps.findIndex(({ id }) => id === cycle[0]);
    yield { path: [...path, 'steps', index, 'needs'], message: `steps wait for each other: ${cycle.join(' -> ')}` };
  }
}

function patternFault(pattern: string): string | undefined {
  try {
    compilePattern(pattern);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

function* questionFaults(question: Question): Generator<[key: string, message: string], void, void> {
  const { type, options, min, max } = question;
  const isSelect = type === 'select' || type === 'multi_select';
  if (isSelect && !options?.length) return yield ['options', `a ${type} question needs "options"`];
  if (!isSelect && options) yield ['options', 'only "type: select" and "type: multi_select" have options'];
  if (min !== undefined && max !== undefined && min > max) return yield ['min', '"min" is greater than "max"'];
  if (question.generate && type !== 'secret') yield ['generate', 'only a secret can be generated'];
  if (type === 'secret' && question.remember) yield ['remember', 'a secret is never remembered'];
  if (type === 'secret' && question.extract)
    yield ['extract', 'a secret is never taken from the prompt, which is stored'];
  for (const [key, pattern] of [
    ['pattern', question.pattern],
    ['extract', question.extract?.pattern],
    ['extract', question.extract?.after],
  ] as const) {
    const fault = pattern === undefined ? undefined : patternFault(pattern);
    if (fault) return yield [key, fault];
  }
  if (question.ask === false && question.required && (question.default ?? null) === null)
    yield ['ask', 'a question that is never asked needs a "default", or "required: false"'];

  const offered = question.default ?? null;
  if (offered === null) return;
  if (type === 'secret') return yield ['default', 'a secret has no default; use "generate: true"'];
  if (typeof options === 'string' || JSON.stringify(offered).includes('${{')) return;
  const { fault } = readAnswer({ ...question, options }, offered);
  if (fault) yield ['default', fault];
}
