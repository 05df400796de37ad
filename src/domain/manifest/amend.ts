import { canonical, same } from '../digest.js';
import { holds, settle, stepsRead } from '../expressions/late-values.js';
import { ExpressionError } from '../expressions/meter.js';
import type { Graph } from '../graph.js';
import type { Json } from '../json.js';
import { outdatedCheckpoints } from './checkpoints.js';
import type { Compiled } from './compile.js';
import { callHash, givenBy, undoSchedule, undoStep, type Given, type StepEffect } from './effects.js';
import { nameOf, type Call, type Changes, type ManifestStep } from './manifest.js';
import type { Pins } from './pin.js';

/** What the plan's earlier runs have left behind. */
export interface History {
  /** Oldest first. Only results that `resultsNeeded` names have to be loaded. */
  effects: readonly StepEffect[];
  order: Graph;
}

export const NO_HISTORY: History = { effects: [], order: new Map() };

/** No module, step or other join can have this name. */
const ALL_UNDONE = ':undone';

/** The steps whose results decide whether other steps have changed. */
export function resultsNeeded(steps: readonly ManifestStep[]): Set<string> {
  const names = new Set<string>();
  for (const step of steps) stepsRead([givenBy(step), step.when ?? null, step.undo?.args ?? null], step.module, names);
  return names;
}

/** A group's results by position; a step that was skipped reads as null. */
export function groupResult(members: Iterable<[id: string, result: Json]>): Json[] {
  const results: Json[] = [];
  for (const [id, result] of members) results[Number(id.slice(id.lastIndexOf('.') + 1))] = result;
  return Array.from(results, (result) => result ?? null);
}

/**
 * The difference between what is done and what is wanted. A first run is the difference from nothing, and an undo
 * (`isUndo`, with no steps wanted) the difference to nothing.
 */
export function difference(
  wanted: Compiled,
  history: History,
  pins: Pins,
  isUndo: boolean,
): Compiled & { changes: Changes } {
  const compared = compareAll(wanted, history, pins, isUndo);
  const outdated = outdatedCheckpoints(compared, history.effects);
  if (outdated.size === 0) return compared;
  const effects = history.effects.map((effect) => (outdated.has(effect.id) ? { ...effect, call_hash: '' } : effect));
  return difference(wanted, { ...history, effects }, pins, isUndo);
}

function compareAll(wanted: Compiled, history: History, pins: Pins, isUndo: boolean): Compiled & { changes: Changes } {
  const changes: Changes = { run: [], keep: [], undo: [], left: [] };
  const unmatched = new Set(withDoubts(history.effects).filter(({ standing }) => isUndo || standing === 'live'));
  const earlier = matcher([...unmatched]);
  const leftBehind = matcher(
    history.effects.filter(({ standing, is_done }) => standing === 'left' && is_done).reverse(),
  );
  const repin = ({ id }: StepEffect, { tool, args }: Call): Call => pins.pin(id, tool, args);
  const kept = new KeptResults(wanted);

  const steps = wanted.steps.flatMap((step): ManifestStep[] => {
    const effect = earlier(step) ?? stillStanding(step, leftBehind(step), kept);
    const verdict = effect ? compare(step, effect, kept) : 'new';
    if (effect && verdict === 'same') {
      unmatched.delete(effect);
      kept.add(step, effect.result);
      changes.keep.push(step.id);
      return [{ ...step, keeps: effect.id }];
    }
    changes.run.push(step.id);
    if (!effect || verdict === 'off') return [step];

    const overwrites = step.repeatable && step.tool === effect.step.tool;
    const conditional = verdict === 'undecided';
    const next = { ...step, replaces: { effect: effect.id, call_hash: effect.call_hash, conditional } };
    if (!overwrites && !conditional && effect.undo) return [step];
    unmatched.delete(effect);
    const staysBehind = overwrites ? effect.undo && !same(undoOf(step), undoOf(effect.step)) : !effect.undo;
    if (staysBehind && effect.step.effect !== 'read') changes.left.push(effect.id);
    else if (overwrites && !hasSameUndo(step, effect, kept)) {
      pins.warnings.add(
        'may_be_left',
        `${effect.id} stays in place if ${step.id} makes something new. Only an undo of the plan then takes it back.`,
      );
    }
    if (!effect.undo || (overwrites && step.when === undefined)) return [next];

    changes.undo.push(effect.id);
    const undo = {
      ...undoStep(effect, repin(effect, effect.undo)),
      depends_on: step.depends_on,
      only_if_changed: step.id,
    };
    return [undo, { ...next, depends_on: [...step.depends_on, effect.id] }];
  });

  const undone = undoSchedule([...unmatched], history.order, repin);
  changes.undo.unshift(...undone.steps.map(({ id }) => id));
  changes.left.push(...[...unmatched].filter(({ undo, step }) => !undo && step.effect !== 'read').map(({ id }) => id));
  if (undone.steps.length === 0) return { ...wanted, steps, changes };

  // What is gone makes room first: a new page may want the name of a removed one.
  const gate = steps.length > 0 ? [{ id: ALL_UNDONE, depends_on: undone.steps.map(({ id }) => id) }] : [];
  const afterUndo = steps.map((step) =>
    step.keeps ? step : { ...step, depends_on: [...step.depends_on, ALL_UNDONE] },
  );
  return {
    ...wanted,
    steps: [...undone.steps, ...afterUndo],
    joins: [...undone.joins, ...gate, ...wanted.joins],
    changes,
  };
}

function undoOf({ undo }: ManifestStep): Json {
  return undo ? [undo.tool, undo.args] : null;
}

/** Whether it is certain, before the step has run again, that the recorded call will undo it still. */
function hasSameUndo({ undo, module }: ManifestStep, effect: StepEffect, kept: KeptResults): boolean {
  const results = { module, resultOf: (name: string) => kept.of(name), omitNulls: true, onError: () => undefined };
  return !undo || !effect.undo || same(settle(undo.args, results), effect.undo.args);
}

/** A step that was removed, left in place and is now wanted again is not done a second time, unless that is safe. */
function stillStanding(step: ManifestStep, left: StepEffect | undefined, kept: KeptResults): StepEffect | undefined {
  const mustNotRepeat = step.on_change === 'keep' || !step.repeatable;
  return left && mustNotRepeat && compare(step, left, kept) === 'same' ? left : undefined;
}

/** What a later call may have overwritten, with a reply that could not be used, equals no call any more. */
function withDoubts(effects: readonly StepEffect[]): StepEffect[] {
  const overwritten = new Set(effects.map(({ is_done, step }) => !is_done && step.repeatable && step.replaces?.effect));
  return effects.map((effect) => (overwritten.has(effect.id) ? { ...effect, call_hash: '' } : effect));
}

/** Matches by name, and in a for_each by item, never by position. Equal items pair off in order. */
function matcher(effects: readonly StepEffect[]): (step: ManifestStep) => StepEffect | undefined {
  const keyOf = (step: ManifestStep): string => canonical([nameOf(step), step.item ?? null]);
  const waiting = new Map<string, StepEffect[]>();
  for (const effect of effects.toReversed()) {
    const key = keyOf(effect.step);
    if (!waiting.get(key)?.push(effect)) waiting.set(key, [effect]);
  }
  return (step) => waiting.get(keyOf(step))?.pop();
}

/** `off`: its `when` no longer holds, so it will be skipped. */
function compare(step: ManifestStep, effect: StepEffect, kept: KeptResults): 'same' | 'changed' | 'off' | 'undecided' {
  if (step.on_change === 'keep') return 'same';
  const results = { module: step.module, resultOf: (name: string) => kept.of(name) };
  const isAsWritten = (): boolean => step.tool === effect.step.tool && same(givenBy(step), givenBy(effect.step));
  try {
    const isWhenOpen = stepsRead(settle(step.when ?? true, results), step.module).size > 0;
    if (!isWhenOpen && !holds(step.when ?? true, results)) return 'off';
    const given = settle(givenBy(step), { ...results, omitNulls: true }) as Given;
    if (stepsRead(given, step.module).size > 0) return isAsWritten() ? 'undecided' : 'changed';
    if (callHash(step.tool, given) !== effect.call_hash) return 'changed';
    return isWhenOpen ? 'undecided' : 'same';
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    const wasDoneByHand = effect.call_hash === '' && isAsWritten();
    // Otherwise the run will meet the same error, and nothing is undone for a call that cannot be made.
    return wasDoneByHand ? 'same' : 'undecided';
  }
}

/** The results that this amendment cannot change. */
class KeptResults {
  private readonly sizes = new Map<string, number>();
  private readonly members = new Map<string, [string, Json][]>();
  private readonly whole = new Map<string, Json>();

  constructor({ steps, skipped }: Compiled) {
    for (const { group } of steps) if (group) this.sizes.set(group, (this.sizes.get(group) ?? 0) + 1);
    for (const group of this.sizes.keys()) this.members.set(group, []);
    for (const { id } of skipped) {
      const group = id.slice(0, id.lastIndexOf('.'));
      if (this.members.get(group)?.push([id, null])) this.sizes.set(group, (this.sizes.get(group) ?? 0) + 1);
    }
  }

  add({ id, group }: ManifestStep, result: Json): void {
    if (!group) return void this.whole.set(id, result);
    const members = this.members.get(group) ?? [];
    if (members.push([id, result]) === this.sizes.get(group)) this.whole.set(group, groupResult(members));
  }

  of(name: string): Json | undefined {
    return this.whole.get(name);
  }
}
