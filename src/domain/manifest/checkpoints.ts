import { same } from '../digest.js';
import { precedence } from '../graph.js';
import type { StepEffect } from './effects.js';
import { graphOf, isConfirm, type ManifestStep, type Schedule } from './manifest.js';

/**
 * The earlier effects that an amendment must not keep although their steps are unchanged, because they vouched for a
 * moment and not for a value: a wait, once its condition or a call before it changes, and a confirm that shows
 * nothing, once it guards a write that is still to be made.
 */
export function outdatedCheckpoints(schedule: Schedule, effects: readonly StepEffect[]): Set<string> {
  const byId = new Map(effects.map((effect) => [effect.id, effect]));
  const candidates = schedule.steps.flatMap((step) => {
    const effect = byId.get(step.keeps ?? step.replaces?.effect ?? '');
    return effect?.call_hash && (step.until ?? isBareConfirm(step)) ? [{ step, effect }] : [];
  });
  if (candidates.length === 0) return new Set();

  const precedes = precedence(graphOf(schedule));
  const calls = schedule.steps.filter((step) => !isConfirm(step) && !step.undoes);
  // A kept call may be of a run that ended before it had waited again.
  const runOf = ({ keeps = '' }: ManifestStep): number => byId.get(keeps)?.run ?? Infinity;
  const outdated = candidates.filter(({ step, effect }) =>
    step.until
      ? !same(step.until.when, effect.step.until?.when) ||
        calls.some((call) => runOf(call) > effect.run && precedes(call.id, step.id))
      : calls.some((call) => !call.keeps && call.effect !== 'read' && precedes(step.id, call.id)),
  );
  return new Set(outdated.map(({ effect }) => effect.id));
}

function isBareConfirm(step: ManifestStep): boolean {
  return isConfirm(step) && step.args.show === undefined;
}
