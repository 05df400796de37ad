import { MOST_DUE, type DueStep, type Report } from '../domain/run/messages.js';
import { countOf } from '../domain/run/outlook.js';
import { HELD, PASSED } from '../domain/run/states.js';
import { clipped } from '../domain/wording.js';
import type { PlanRow, RunRow, TaskRow } from './tables/index.js';

/** A title may be of any length, and a payload in Temporal may not. */
const LONGEST_TITLE = 90;

/** What a workflow must know of a step to dispatch it. */
export type Due = Pick<TaskRow, 'id' | 'title' | 'not_before' | 'task_queue' | 'is_quick'>;

export function dueStep(task: Due, now: Date): DueStep {
  const { id, title, task_queue } = task;
  return {
    id,
    title: clipped(title, LONGEST_TITLE),
    wait_ms: waitOf(task, now) || undefined,
    task_queue: task_queue ?? undefined,
    is_quick: (task.is_quick && !task_queue) || undefined,
  };
}

export function waitOf({ not_before }: Pick<TaskRow, 'not_before'>, now: Date): number {
  return Math.max(0, (not_before?.getTime() ?? 0) - now.getTime());
}

export function reportOf(plan: PlanRow, { state, counts, outcome }: RunRow, due: readonly Due[], now: Date): Report {
  return {
    due: due.slice(0, MOST_DUE).map((task) => dueStep(task, now)),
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
