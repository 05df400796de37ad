import { MOST_DUE, type DueStep, type Report } from '../domain/run/messages.js';
import { countOf } from '../domain/run/outlook.js';
import { HELD, PASSED } from '../domain/run/states.js';
import type { PlanRow, RunRow } from './tables/index.js';

export function reportOf(plan: PlanRow, { state, counts, outcome }: RunRow, due: readonly DueStep[]): Report {
  return {
    due: due.slice(0, MOST_DUE),
    look_again: due.length > MOST_DUE,
    is_over: state === 'finished' || state === 'interrupted',
    status: outcome ?? plan.status,
    progress: {
      done: countOf(counts, [...PASSED, 'undone']),
      held: countOf(counts, HELD),
      total: Object.values(counts).reduce((sum, count) => sum + count, 0),
    },
  };
}
