import { z } from 'zod';
import { closed } from '../domain/faults.js';
import { JsonMap, JsonValue } from '../domain/json-shapes.js';
import { PLAN_STATUSES, STEP_STATUSES } from '../domain/run/states.js';
import { Effect } from '../domain/tool.js';

const Texts = z.array(z.string());

const Reply = z.union([z.literal('lost'), closed({ error: z.string() }), closed({ result: JsonValue })], {
  error: 'write a reply as lost, { error: TEXT } or { result: VALUE }',
});
export type Reply = z.infer<typeof Reply>;

const Action = z.enum(['continue', 'retry', 'skip', 'mark_done', 'fail']);
const Decision = z.union([Action, closed({ action: Action, output: JsonValue.optional() })], {
  error: `write a decision as one of ${Action.options.join(', ')}, or as { action, output }`,
});
export type Decision = z.infer<typeof Decision>;

const ExpectedCall = z.union(
  [
    z.string(),
    closed({
      step: z.string().optional(),
      tool: z.string().optional(),
      with: JsonMap.optional(),
      respond: JsonMap.optional(),
      times: z.int().min(1).optional().describe('The same call this often in a row; default 1'),
    }),
  ],
  { error: "write a call as its step's id, or as { step, tool, with, respond, times }" },
);
export type ExpectedCall = z.infer<typeof ExpectedCall>;

/** The whole list, in order, or some of its items. */
const listOf = <Item extends z.ZodType>(item: Item, what: string) =>
  z.union([z.array(item), closed({ $contains: z.array(item) })], {
    error: `write a list of ${what}, or { $contains: [...] } for some of them`,
  });
const Calls = listOf(ExpectedCall, "calls, each a step's id or { step, tool, with, respond, times }");

const Expectations = closed({
  status: z.enum(PLAN_STATUSES).optional().describe('Default: what the other expectations imply, else completed'),
  refused: z.record(z.string(), z.string()).optional().describe('By question: words of why its answer is refused'),
  questions: listOf(JsonValue, 'questions')
    .optional()
    .describe('The open ones, each an id or { id, default, options }'),
  answers: JsonMap.optional(),
  problems: listOf(z.string(), 'texts').optional().describe('Words of each problem that blocks approval'),
  risks: listOf(z.string(), 'texts').optional().describe('Words of each risk'),
  not_before: JsonMap.optional().describe('By module, the time that it waits for'),
  calls: Calls.optional().describe('Lookups, steps and reconciles, in order'),
  undo_calls: Calls.optional(),
  confirms: JsonMap.optional().describe('By step: { prompt, show }'),
  steps: z.record(z.string(), z.enum(STEP_STATUSES)).optional(),
  errors: z.record(z.string(), z.string()).optional().describe("By step: words of its error's code or message"),
  outputs: JsonMap.optional(),
});
export type Expectations = z.infer<typeof Expectations>;

const Results = JsonMap.default({}).describe('By step, lookups.NAME or tool: what each call gives. It may read `args`');

const CapsuleTest = closed({
  name: z.string().min(1),
  prompt: z.string().default('').describe('Answers are taken from it, as they are with no model'),
  answers: JsonMap.default({}),
  accept_defaults: z.boolean().default(false),
  modules: Texts.optional().describe('Manual mode: the modules to keep'),
  tools: z.record(z.string(), z.string()).default({}).describe('Manual mode: a server for a kind of tool'),
  vars: JsonMap.default({}).describe("As a tenant's"),
  unconfigured: Texts.default([]).describe('Servers that the tenant does not have'),
  now: z.iso.datetime({ offset: true }).default('2026-01-01T00:00:00Z').describe('plan.created_at'),
  results: Results,
  replies: z.record(z.string(), z.array(Reply)).default({}).describe('What the first, second, … call gets instead'),
  decisions: z
    .record(z.string(), z.union([Decision, z.array(Decision)], { error: 'write a decision, or a list of them' }))
    .default({})
    .describe('By step: what a person says when it waits, has failed or is unknown'),
  undo: z.boolean().default(false).describe('Undo the plan after its run'),
  expect: Expectations.default({}),
});
export type CapsuleTest = z.infer<typeof CapsuleTest>;

const ToolFacts = closed({
  effect: Effect.optional(),
  idempotent: z.boolean().optional(),
  input_schema: JsonMap.optional(),
});
export type ToolFacts = z.infer<typeof ToolFacts>;

/** `NAME.test.yaml`, beside the capsule `NAME.yaml`. */
export const TestFile = closed({
  tools: z.record(z.string(), ToolFacts).default({}).describe('By <server>.<tool>: what its server would say of it'),
  results: Results,
  tests: z.array(CapsuleTest).min(1),
});
export type TestFile = z.infer<typeof TestFile>;
