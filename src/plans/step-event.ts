import type { Move } from '../domain/run/one-step.js';
import type { EventData, PlanChange } from './plan-change.js';
import type { TaskRow } from './tables/index.js';

const EVENT_OF: Record<Move['state'], string> = {
  ready: 'step.retrying',
  running: 'step.started',
  asking: 'step.waiting',
  waiting: 'step.waiting',
  checking: 'step.reconciling',
  unknown: 'step.unknown',
  paused: 'step.failed',
  failed: 'step.failed',
  tolerated: 'step.failed',
  completed: 'step.completed',
  skipped: 'step.skipped',
  cancelled: 'step.cancelled',
  undone: 'step.undone',
};

/** Records a step's move, and returns what its row keeps of the event. Call it before `task` is updated. */
export function recordMove(
  change: PlanChange,
  task: TaskRow,
  move: Move,
  type: string | undefined,
  data: EventData,
): Partial<TaskRow> {
  if (type === undefined && !isNews(task, move)) return {};
  type ??= eventOf(task, move);
  const beginsCall = type === EVENT_OF.running;
  const { id } = change.record(type, {
    step_id: task.id,
    run: task.run,
    title: task.title,
    tool: task.tool,
    error: move.error,
    wait_ms: move.waitMs,
    waits_for: move.waitsFor,
    started_event: beginsCall ? undefined : (task.call_audit_id ?? undefined),
    ...data,
  });
  return beginsCall ? { audit_id: id, call_audit_id: id } : { audit_id: id };
}

/** Waiting on for the same reason is none. */
function isNews(task: TaskRow, { state, waitsFor, error }: Move): boolean {
  if (state !== task.state) return true;
  return waitsFor ? waitsFor !== task.waits_for : error !== undefined && error.code !== task.error?.code;
}

function eventOf({ step }: TaskRow, { state, waitsFor }: Move): string {
  if (waitsFor) return waitsFor === 'condition' ? 'step.polled' : 'step.delayed';
  return state === 'completed' && step?.undoes ? 'step.undone' : EVENT_OF[state];
}
