import type { Fault } from '../faults.js';
import { readMoment } from '../moment.js';
import type { Capsule, Step } from './schema.js';

const FOR_CALLS = [
  'tool',
  'until',
  'respond',
  'fail_when',
  'retry',
  'reconcile',
  'undo',
  'on_change',
  'sensitive',
] as const;

/** What is wrong with `confirm`, `until` and `not_before`, short of their expressions. */
export function* waitFaults({ modules }: Capsule): Generator<Fault> {
  for (const [index, { not_before, steps }] of modules.entries()) {
    const { fault } = not_before?.includes('${{') === false ? readMoment(not_before) : {};
    if (fault) yield { path: ['modules', index, 'not_before'], message: fault };
    for (const [at, step] of steps.entries()) {
      for (const [key, message] of stepFaults(step)) yield { path: ['modules', index, 'steps', at, key], message };
    }
  }
}

function* stepFaults(step: Step): Generator<[key: string, message: string]> {
  if (!step.confirm) {
    if (step.tool === undefined) yield ['tool', 'a step needs "tool", or "confirm"'];
    if (step.until && step.reconcile) yield ['reconcile', 'a step with "until" only reads, and needs no "reconcile"'];
    if (step.until && step.on_change)
      yield ['on_change', 'a step with "until" waits again when what precedes it changes'];
    return;
  }
  const misplaced = [
    ...FOR_CALLS.filter((key) => step[key] !== undefined),
    ...(Object.keys(step.with).length > 0 ? ['with'] : []),
  ];
  for (const key of misplaced) yield [key, `a step with "confirm" makes no call, so it takes no "${key}"`];
  if (step.on_failure === 'continue') yield ['on_failure', 'a run never goes on past a "confirm" that was refused'];
}
