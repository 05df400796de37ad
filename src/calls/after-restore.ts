import { ExpressionError } from '../domain/expressions/meter.js';
import type { Json } from '../domain/json.js';
import { NO_TRIES, type Move, type Outcome } from '../domain/run/one-step.js';
import type { StepDetails } from '../plans/run-ledger.js';
import { intentOf, type Intent, type Prepared } from './situation.js';

const MAY_HAVE_RUN = {
  kind: 'lost',
  why: 'the database was restored, and this step may have run since the backup',
} as const;

/**
 * What is recorded in place of a call, for a step that is due and may have run since a backup. Nothing else leaves a
 * step `ready` and in doubt unless it is safe to repeat.
 */
export function afterRestore({ task, step, inputs }: Prepared): [Outcome | Move, StepDetails] | undefined {
  const { inDoubt, wasDone } = task.tries;
  if (!wasDone && (!inDoubt || step.repeatable)) return undefined;
  let intent: Intent | undefined;
  try {
    intent = intentOf(step, inputs);
  } catch (error) {
    // It reads a result that was lost, and that nobody gave.
    if (!(error instanceof ExpressionError)) throw error;
  }
  const wasNamed = wasDone?.output !== undefined;
  if (intent?.kind === 'keep' || (intent?.kind === 'skip' && !wasNamed)) return undefined;

  const row = { call_hash: intent?.kind === 'call' ? intent.hash : null };
  if (!wasDone) return [MAY_HAVE_RUN, { row }];
  const payload = JSON.parse(wasDone.output ?? '{}') as Json;
  const event = { action: 'mark_done', was: 'pending', by: wasDone.by };
  return [
    { state: 'completed', tries: NO_TRIES },
    { type: 'step.resolved', event, payload, row },
  ];
}
