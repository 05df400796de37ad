import { z } from 'zod';
import type { CatalogEntry } from '../catalog/catalog.js';
import type { Capsule, Question } from '../domain/capsule/schema.js';
import { allQuestions } from '../domain/capsule/structure.js';
import { optionsOf, readAnswer } from '../domain/intake/read-answer.js';
import { textOf, type Json, type JsonObject } from '../domain/json.js';
import type { Tool } from '../domain/tool.js';
import { clipped, suggestion, visible } from '../domain/wording.js';
import type { Consultation } from '../model/model.js';
import { Composition, type Pick } from './compose/definition.js';
import type { PlanningContext } from './context.js';
import type { Stated } from './extract/read-by-rules.js';

// Ids are plain strings in these schemas, and checked afterwards: servers differ in which keywords they hold a model to.

const Chosen = z.object({
  reason: z.string().describe('One sentence'),
  capsule: z.string().describe('An id from the list, or empty'),
  answers: z.array(
    z.object({ question: z.string(), value: z.string(), quote: z.string().describe('The words that state it') }),
  ),
  leave_out: z.array(z.string()),
});

const Composed = z.object({
  reason: z.string().describe('One sentence'),
  steps: z.array(
    z.object({
      tool: z.string(),
      arguments: z.array(z.object({ name: z.string(), value: z.string(), from: z.string() })),
    }),
  ),
});

/** An answer of these types is the requester's own words, so it must stand in the prompt. */
const COPIED: readonly Question['type'][] = ['text', 'email', 'url', 'list'];

export interface Asking {
  consultation: Consultation;
  context: PlanningContext;
  memory: string[];
}

/** `faults` are what was dropped from the model's replies, or repaired in them. */
type Answered<Value> = Promise<{ value: Value & { reason: string }; faults: string[] }>;

function variablesOf({ context: { prompt, persona, guidelines, notes }, memory }: Asking): JsonObject {
  // As JSON, so that no text can pass for a further line of the template.
  return {
    request: JSON.stringify(prompt),
    persona: JSON.stringify(persona),
    notes: JSON.stringify(notes),
    guidelines,
    memory,
  };
}

const reasonOf = (text: string): string => clipped(visible(text), 300);

/** The model's choice among `candidates`. It can name nothing else. */
export function chooseByModel(
  asking: Asking,
  candidates: readonly CatalogEntry[],
): Answered<{ entry?: CatalogEntry; stated: Stated }> {
  return asking.consultation.ask<z.infer<typeof Chosen>, { reason: string; entry?: CatalogEntry; stated: Stated }>({
    prompt: 'choose',
    variables: { ...variablesOf(asking), capsules: candidates.map(({ capsule }) => describeCapsule(capsule)) },
    schema: Chosen,
    check: (reply) => {
      const [id, reason] = [reply.capsule.trim(), reasonOf(reply.reason)];
      const entry = candidates.find(({ capsule }) => capsule.id === id);
      if (/^(none|null)?$/i.test(id) && !entry)
        return { value: { reason, stated: { answers: {}, without: [] } }, faults: [] };
      if (!entry)
        return {
          faults: [
            `there is no capsule "${id}"${suggestion(
              id,
              candidates.map(({ capsule }) => capsule.id),
            )}`,
          ],
        };
      const { stated, faults } = checkStated(reply, entry.capsule, asking.context);
      return { value: { reason, entry, stated }, faults };
    },
  });
}

function checkStated(
  reply: z.infer<typeof Chosen>,
  capsule: Capsule,
  { prompt, guidelines, defaults }: PlanningContext,
): { stated: Stated; faults: string[] } {
  const questions = allQuestions(capsule).filter(({ type }) => type !== 'secret');
  const optional = capsule.modules.flatMap(({ id, optional }) => (optional ? [id] : []));
  const faults = reply.leave_out
    .filter((id) => !optional.includes(id))
    .map((id) => `"${id}" is not an optional module${suggestion(id, optional)}`);
  const answers: JsonObject = {};
  const isInPrompt = (value: Json): boolean =>
    [value].flat().every((item) => prompt.toLowerCase().includes(textOf(item).toLowerCase()));
  for (const { question: id, value, quote } of reply.answers.filter(({ value }) => value.trim() !== '')) {
    const question = questions.find((each) => each.id === id);
    if (question?.extract?.whole || question?.extract?.after) continue;
    // Options that an expression gives are checked by the wizard, once they are known.
    const reading =
      question &&
      (typeof question.options === 'string'
        ? { value }
        : readAnswer({ ...question, options: question.options }, value));
    if (!question || !reading)
      faults.push(
        `there is no question "${id}"${suggestion(
          id,
          questions.map((each) => each.id),
        )}`,
      );
    else if (reading.value === undefined) faults.push(`${id}: ${reading.fault}`);
    else if (COPIED.includes(question.type) && !isInPrompt(reading.value))
      faults.push(`${id}: the request does not say that; copy it exactly, or leave it out`);
    else if (!isQuoted(quote, Object.hasOwn(defaults, id) ? [prompt] : [prompt, ...guidelines]))
      faults.push(`${id}: its quote is not in the request; quote the words that state it, or leave it out`);
    else answers[id] = reading.value;
  }
  return { stated: { answers, without: reply.leave_out.filter((id) => optional.includes(id)) }, faults };
}

function isQuoted(quote: string, sources: readonly string[]): boolean {
  const words = quote.trim().toLowerCase();
  return words !== '' && sources.some((source) => source.toLowerCase().includes(words));
}

/** The model's plan from `tools`. It can name nothing else. */
export function composeByModel(asking: Asking, tools: readonly Tool[]): Answered<{ picks: Pick[] }> {
  const { maxSteps } = asking.context;
  return asking.consultation.ask({
    prompt: 'compose',
    variables: { ...variablesOf(asking), tools: tools.map(describeTool), max_steps: maxSteps },
    schema: Composed,
    check: ({ reason, steps }) => {
      if (steps.length > maxSteps) return { faults: [`it has ${steps.length} steps, and may have ${maxSteps}`] };
      const faults: string[] = [];
      const picks = steps.flatMap((step): Pick[] => {
        const tool = tools.find(({ name }) => name === step.tool.trim());
        if (!tool)
          faults.push(
            `there is no tool "${step.tool}"${suggestion(
              step.tool,
              tools.map(({ name }) => name),
            )}`,
          );
        return tool ? [pickOf(tool, step.arguments)] : [];
      });
      // A plan with a step missing is another plan.
      if (faults.length > 0) return { faults };
      const composition = new Composition(picks);
      return {
        value: composition.isWhole ? { reason: reasonOf(reason), picks } : undefined,
        faults: composition.faults,
      };
    },
  });
}

function pickOf(tool: Tool, given: z.infer<typeof Composed>['steps'][number]['arguments']): Pick {
  const source = (from: string): Pick['from'][string] => {
    const [step, ...path] = from.trim().split('.');
    return { step: Number(step) - 1, path };
  };
  return {
    tool,
    values: Object.fromEntries(
      given.filter(({ value, from }) => value !== '' && from === '').map(({ name, value }) => [name, value]),
    ),
    from: Object.fromEntries(given.filter(({ from }) => from !== '').map(({ name, from }) => [name, source(from)])),
  };
}

function describeCapsule(capsule: Capsule): JsonObject {
  const questions = allQuestions(capsule)
    .filter(({ type }) => type !== 'secret')
    .map(({ id, prompt = '', type, options }) => {
      const choices = Array.isArray(options)
        ? optionsOf({ options })
            .slice(0, 20)
            .map(({ value }) => value)
        : undefined;
      return { id, asks: clipped(prompt, 100), type, ...(choices && { options: choices }) };
    });
  const optional_modules = capsule.modules.flatMap(({ id, optional }) => (optional ? [id] : []));
  return {
    id: capsule.id,
    does: clipped(`${capsule.title}. ${capsule.description}`, 300),
    questions,
    optional_modules,
  };
}

function describeTool({ name, description, effect, input_schema, output_schema }: Tool): JsonObject {
  const gives = Object.keys(output_schema?.properties ?? {});
  return {
    name,
    does: clipped(description, 300),
    effect,
    arguments: clipped(JSON.stringify({ ...input_schema, $schema: undefined }), 1500),
    gives,
  };
}
