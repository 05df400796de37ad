import { z } from 'zod';
import { ON_FAILURE } from '../capsule/schema.js';
import type { Graph } from '../graph.js';
import { JsonMap, JsonValue } from '../json-shapes.js';
import { Effect } from '../tool.js';

export const MANIFEST_FORMAT = 1;

export const Notice = z.object({ code: z.string(), message: z.string() }).meta({ id: 'Notice' });
export type Notice = z.infer<typeof Notice>;

export const Call = z.object({
  tool: z.string(),
  args: JsonMap,
  tool_hash: z.string(),
  effect: Effect,
  effect_declared: z.boolean(),
  repeatable: z.boolean(),
  unattended: z.boolean(),
  built_in: z.literal(true).optional(),
  cost: z.number(),
  tokens: z.number(),
  task_queue: z.string().optional().describe('Only workers of this Temporal task queue make the call'),
  fail_when: z.array(JsonValue).optional().describe('The call has failed if one of these holds for its result'),
});
export type Call = z.infer<typeof Call>;

/** Stands in place of a tool, in a step that asks a person. Its `args` are `prompt` and `show`. No tool's name lacks a dot. */
export const CONFIRM = 'confirm';

export const ManifestStep = Call.extend({
  tool: z.string().describe('<server>.<tool>, or `confirm` for a step that asks a person and makes no call'),
  id: z.string(),
  module: z.string(),
  title: z.string(),
  depends_on: z.array(z.string()).describe('Steps, for_each groups, modules and joins that finish first'),
  group: z.string().optional().describe('The for_each that made it'),
  item: JsonValue.optional(),
  when: JsonValue.optional().describe('A condition that is decided during the run'),
  timeout_ms: z.number(),
  retry: z.object({ attempts: z.number(), backoff_ms: z.number() }),
  on_failure: z.enum(ON_FAILURE),
  on_change: z.literal('keep').optional(),
  sensitive: z.array(z.string()).optional(),
  until: z
    .object({ when: JsonValue, every_ms: z.number(), within_ms: z.number() })
    .optional()
    .describe('The call is made again until `when` holds for its result'),
  respond: JsonMap.optional().describe("The answer to the server's requests for input"),
  undo: Call.optional(),
  reconcile: Call.extend({ done_when: JsonValue, result: JsonValue.optional() }).optional(),
  keeps: z.string().optional().describe('No call is made: this earlier effect stands for the step'),
  replaces: z
    .object({ effect: z.string(), call_hash: z.string(), conditional: z.boolean() })
    .optional()
    .describe('The earlier effect of this step. If conditional, it is kept where the call comes out the same'),
  undoes: z.boolean().optional().describe('The step takes back the effect that its id names'),
  only_if_changed: z.string().optional().describe('An undo that is made only if this step turns out to differ'),
}).meta({ id: 'ManifestStep' });
export type ManifestStep = z.infer<typeof ManifestStep>;

const Ids = z.array(z.string());
export const Changes = z.object({ run: Ids, keep: Ids, undo: Ids, left: Ids });
export type Changes = z.infer<typeof Changes>;

export const Action = z.enum(['launch', 'amend', 'undo']);
export type Action = z.infer<typeof Action>;

export const Manifest = z
  .object({
    format: z.number(),
    plan_id: z.string(),
    run: z.number(),
    action: Action,
    capsule: z.string(),
    answers: JsonMap,
    policy_hash: z.string(),
    modules: z.array(
      z.object({
        id: z.string(),
        depends_on: Ids,
        skipped: z.boolean(),
        not_before: z.iso.datetime().optional().describe('Neither it nor what depends on it starts earlier'),
        outputs: JsonMap,
      }),
    ),
    steps: z.array(ManifestStep),
    joins: z.array(z.object({ id: z.string(), depends_on: Ids })).describe('Names for sets of steps to wait for'),
    skipped: z.array(z.object({ id: z.string(), module: z.string(), title: z.string(), tool: z.string() })),
    outputs: JsonMap,
    changes: Changes,
  })
  .meta({ id: 'Manifest' });
export type Manifest = z.infer<typeof Manifest>;

/** The part of a manifest that says what waits for what. */
export type Schedule = Pick<Manifest, 'steps' | 'joins' | 'modules'>;

export function isConfirm({ tool }: { tool: string }): boolean {
  return tool === CONFIRM;
}

export function makesCall(step: ManifestStep): boolean {
  return !step.keeps && !isConfirm(step);
}

export function isIrreversible({ keeps, effect, undo, undoes }: ManifestStep): boolean {
  return !keeps && effect !== 'read' && !undo && !undoes;
}

/** The most calls that a step with `until` makes, if none of them fails. */
export function mostPolls({ every_ms, within_ms }: NonNullable<ManifestStep['until']>): number {
  return Math.ceil(within_ms / every_ms) + 1;
}

/** For each module that has one, the latest `not_before` of itself and all that it depends on. */
export function earliestStarts({ modules }: Pick<Manifest, 'modules'>): Map<string, string> {
  const starts = new Map<string, string>();
  for (const { id, depends_on, not_before } of modules) {
    const times = [not_before, ...depends_on.map((other) => starts.get(other))].filter((time) => time !== undefined);
    const latest = times.sort().at(-1);
    if (latest) starts.set(id, latest);
  }
  return starts;
}

/** The step as its capsule names it. */
export function nameOf(step: Pick<ManifestStep, 'id' | 'group'>): string {
  return step.group ?? step.id;
}

/** Steps, with the groups, modules and joins that they name. Its size is linear in the steps. */
export function graphOf({ steps, joins, modules }: Schedule): Graph {
  const graph = new Map([...steps, ...joins, ...modules].map(({ id, depends_on }) => [id, [...depends_on]]));
  const add = (id: string, member: string): void => {
    graph.set(id, graph.get(id) ?? []);
    graph.get(id)?.push(member);
  };
  for (const step of steps) {
    if (step.group && !graph.has(step.group)) add(step.module, step.group);
    if (!step.undoes) add(step.group ?? step.module, step.id);
  }
  return graph;
}
