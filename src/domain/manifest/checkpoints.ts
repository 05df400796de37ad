import { same } from '../digest.js';
import { precedence } from '../graph.js';
import type { StepEffect } from './effects.js';
import { graphOf, isConfirm, makesCall, type ManifestStep, type Schedule } from './manifest.js';

/**
 * The earlier effects that an amendment must not keep although their steps are unchanged, because they vouched for a
 * moment and not for a value: a wait, once its condition or a call before it changes, and a confirm that shows
 * nothing, once it guards a write that is still to be made.
 */
export function outdatedCheckpoints(schedule: Schedule, effects: readonly StepEffect[]): Set<string> {
  const standing = new Map(effects.flatMap((effect) => (effect.call_hash === '' ? [] : [[effect.id, effect]])));
  const candidates = schedule.steps.flatMap((step) => {
    const effect = standing.get(step.keeps ?? step.replaces?.effect ?? '');
    return effect && (step.until ?? isBareConfirm(step)) ? [{ step, effect }] : [];
  });
  if (candidates.length === 0) return new Set();

  const precedes = precedence(graphOf(schedule));
  const calls = schedule.steps.filter((step) => makesCall(step) && !step.undoes);
  const outdated = candidates.filter(({ step, effect }) =>
    step.until
      ? !same(step.until.when, effect.step.until?.when) || calls.some(({ id }) => precedes(id, step.id))
      : calls.some((call) => call.effect !== 'read' && precedes(step.id, call.id)),
  );
  return new Set(outdated.map(({ effect }) => effect.id));
}

function isBareConfirm(step: ManifestStep): boolean {
  return isConfirm(step) && step.args.show === undefined;
}
