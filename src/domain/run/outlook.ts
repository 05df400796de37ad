import { ACTIVE, HELD, type StepState } from './states.js';

/**
 * What a run is working towards. `cancel`, `fail` and `undo` start nothing and wait for the calls in flight; `undo`
 * then becomes `roll_back`.
 */
export type Goal = 'complete' | 'cancel' | 'fail' | 'undo' | 'roll_back';
export type Counts = Partial<Record<StepState, number>>;
export type Outlook =
  'executing' | 'needs_attention' | 'roll_back' | 'completed' | 'failed' | 'cancelled' | 'rolled_back';

export function isStopping(goal: Goal): boolean {
  return goal === 'cancel' || goal === 'fail' || goal === 'undo';
}

export function countOf(counts: Counts, states: readonly StepState[]): number {
  return states.reduce((sum, state) => sum + (counts[state] ?? 0), 0);
}

/** What comes next for a run follows from its goal and how many steps are in each state. */
export function outlookOf(goal: Goal, counts: Counts): Outlook {
  if (countOf(counts, ACTIVE) > 0) return 'executing';
  if (goal === 'cancel') return 'cancelled';
  if (goal === 'fail') return 'failed';
  // A rollback waits too: it must know whether an unknown step left something to take back.
  if (countOf(counts, HELD) > 0) return 'needs_attention';
  return ({ complete: 'completed', undo: 'roll_back', roll_back: 'rolled_back' } as const)[goal];
}
