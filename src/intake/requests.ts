import { z } from 'zod';
import { Id, INLINE } from '../domain/capsule/schema.js';
import { Constraints } from '../domain/draft.js';
import { closed } from '../domain/faults.js';
import { Budget } from '../domain/gate/budget.js';
import { JsonMap } from '../domain/json-shapes.js';
import { LIMITS } from '../domain/limits.js';
import { ShortName } from '../domain/short-name.js';
import { Reason } from '../platform/http/reason.js';

const Answers = JsonMap.describe('By question id. null skips an optional question');
const AcceptDefaults = z.boolean().describe('Take the default of each open question, and skip optional ones');

export const Prompt = z
  .string()
  .refine((prompt) => prompt.length <= LIMITS.promptCharacters || [...prompt].length <= LIMITS.promptCharacters, {
    error: `may have at most ${LIMITS.promptCharacters} characters`,
  })
  .refine((prompt) => prompt.trim() !== '', { error: 'say what you want' });

export const AnalyzeRequest = closed({
  prompt: Prompt,
  session_id: ShortName.nullish().describe('One of your sessions, or any other label'),
  persona: ShortName.nullish(),
  capsule: ShortName.nullish(),
  definition: JsonMap.optional().describe('A capsule, given inline'),
  answers: Answers.optional(),
  accept_defaults: AcceptDefaults.optional(),
  budget: Budget.optional(),
  constraints: Constraints.optional(),
  metadata: JsonMap.optional(),
}).refine(({ capsule, definition }) => !(capsule && definition), { error: 'give "capsule" or "definition", not both' });
export type AnalyzeRequest = z.infer<typeof AnalyzeRequest>;

const Editing = {
  answers: Answers.optional(),
  accept_defaults: AcceptDefaults.optional(),
  modules: z.array(ShortName).max(500).optional().describe('Manual mode: the ids of the modules to keep'),
  tools: z.record(ShortName, ShortName).optional().describe('Manual mode: a server for a kind of tool'),
  refresh_lookups: z.boolean().optional().describe('Make every lookup again. One that failed is made again anyway'),
  revision: z.int().optional().describe('Refuse the request if the plan is at another revision'),
};

export const IntakeRequest = closed({
  ...Editing,
  confirm: z.array(ShortName).max(500).optional().describe('Modules whose summary is accepted'),
});
export type IntakeRequest = z.infer<typeof IntakeRequest>;

export const AmendRequest = closed({
  ...Editing,
  upgrade: z.boolean().optional().describe("Take today's capsule file"),
  definition: JsonMap.optional().describe('For an inline plan: its new definition'),
  reason: Reason.optional(),
});
export type AmendRequest = z.infer<typeof AmendRequest>;

export const PreviewQuery = closed({
  whole: z.stringbool().default(false).describe('Cut no argument and no list of `summary` short'),
});
export type PreviewQuery = z.infer<typeof PreviewQuery>;

export const SaveQuery = closed({
  id: Id.refine((id) => id !== INLINE, { error: 'that id is reserved' })
    .default('saved_plan')
    .describe("The capsule's id"),
});
