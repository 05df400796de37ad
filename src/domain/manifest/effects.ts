import { digestOf } from '../digest.js';
import { contract, precedence, reversed, sortGraph, type Graph } from '../graph.js';
import type { Json, JsonObject } from '../json.js';
import { graphOf, nameOf, type Call, type Manifest, type ManifestStep, type Schedule } from './manifest.js';

/** What a completed step did, for as long as nothing has undone or overwritten it. */
export interface StepEffect {
  /** `<step>@<run>` */
  id: string;
  run: number;
  step: ManifestStep;
  /** `left` is no longer part of the plan, and only a full undo takes it back. */
  standing: 'live' | 'left';
  /** False where the tool ran, and its reply could not be used. */
  is_done: boolean;
  /** Empty where no call stands for it, as when a person did a step whose arguments could not be made. */
  call_hash: string;
  /** It changed what an earlier run made, so a rollback must not take it back. */
  overwrote: boolean;
  /** The undo call, with the results that it reads filled in when the step completed. */
  undo: Call | null;
  result: Json;
}

export function effectId(step: string, run: number): string {
  return `${step}@${run}`;
}

/** All that a step tells its tool. */
export type Given = { args: JsonObject; respond?: JsonObject };

export function givenBy({ args, respond }: ManifestStep): Given {
  return respond ? { args, respond } : { args };
}

/** Of settled arguments, in which a secret is only its reference. */
export function callHash(tool: string, given: Given): string {
  return digestOf({ tool, ...given });
}

/** What waits for what, by the names in the capsule: a for_each is one node, so that this holds across runs. */
export function orderOf(schedule: Schedule): Record<string, string[]> {
  const steps = new Map(
    schedule.steps
      .filter(({ undoes }) => !undoes)
      .map((step) => [nameOf(step), { ...step, id: nameOf(step), group: undefined }]),
  );
  return Object.fromEntries(graphOf({ ...schedule, steps: [...steps.values()] })) as Record<string, string[]>;
}

/**
 * The orders of several runs, oldest first, as one: an effect still rests on what it was made after. Where a later
 * run has turned a dependency round, the later order holds.
 */
export function mergedOrder(orders: readonly Record<string, string[]>[]): Graph {
  return orders.reduceRight<Graph>((later, earlier) => {
    const merge = (isKept: (name: string, dependency: string) => boolean): Graph => {
      const merged = new Map(later);
      for (const [name, waits] of Object.entries(earlier)) {
        const kept = waits.filter((dependency) => isKept(name, dependency));
        merged.set(name, [...new Set([...(later.get(name) ?? []), ...kept])]);
      }
      return merged;
    };
    const whole = merge(() => true);
    if (!sortGraph(whole).cycle) return whole;
    const precedes = precedence(later);
    return merge((name, dependency) => !precedes(name, dependency));
  }, new Map());
}

export function undoStep({ id, step }: StepEffect, call: Call): ManifestStep {
  const { module, timeout_ms, retry } = step;
  return {
    id,
    module,
    title: `Undo: ${step.title}`,
    ...call,
    depends_on: [],
    timeout_ms,
    retry,
    on_failure: 'pause',
    undoes: true,
  };
}

/** The undo calls of these effects, each waiting for those of whatever depended on it. */
export function undoSchedule(
  effects: readonly StepEffect[],
  order: Graph,
  callOf: (effect: StepEffect, recorded: Call) => Call = (_, recorded) => recorded,
): Pick<Manifest, 'steps' | 'joins'> {
  const before = (name: string): string => `before:${name}`;
  const after = (name: string): string => `undone:${name}`;
  const graph = new Map<string, string[]>();
  for (const [name, dependents] of reversed(order)) {
    graph.set(before(name), dependents.map(after)).set(after(name), [before(name)]);
  }
  const steps = new Map<string, ManifestStep>();
  for (const effect of effects) {
    if (!effect.undo) continue;
    const name = nameOf(effect.step);
    steps.set(effect.id, undoStep(effect, callOf(effect, effect.undo)));
    graph.set(effect.id, [before(name)]);
    const members = graph.get(after(name));
    // Its own undo calls already wait for `before`.
    if (members?.[0] === before(name)) members.length = 0;
    members?.push(effect.id);
  }

  const schedule: Pick<Manifest, 'steps' | 'joins'> = { steps: [], joins: [] };
  for (const [id, depends_on] of contract(graph, (name) => steps.has(name))) {
    const step = steps.get(id);
    if (step) schedule.steps.push({ ...step, depends_on });
    else schedule.joins.push({ id, depends_on });
  }
  return schedule;
}
