import type { EntityManager } from 'typeorm';
import { digestOf } from '../domain/digest.js';
import type { Outline } from '../domain/draft.js';
import { LIMITS } from '../domain/limits.js';
import { HELD, STEP_STATUS } from '../domain/run/states.js';
import type { StepView } from './plan-view.schema.js';
import type { PlanRow, TaskRow } from './tables/index.js';

/** 5,000 results of 8 MiB would not fit one reply. */
const MOST_PAYLOAD_BYTES = 2 * LIMITS.resultBytes;

type Shown = Pick<
  TaskRow,
  | 'id'
  | 'module'
  | 'title'
  | 'tool'
  | 'state'
  | 'attempts'
  | 'error'
  | 'audit_id'
  | 'votes'
  | 'result'
  | 'question'
  | 'progress'
> &
  Pick<TaskRow, 'call_audit_id' | 'waits_for' | 'task_queue' | 'not_before' | 'started_at' | 'finished_at'> & {
    omitted: boolean;
  };

/** The steps of the latest run, or the one with this id. An undo's come after those of the run that it takes back. */
export async function readStepViews(sql: EntityManager, plan: PlanRow, id?: string): Promise<StepView[]> {
  const rows = await sql.query<Shown[]>(
    `SELECT id, module, title, tool, state, attempts, error, audit_id, call_audit_id, votes, task_queue, not_before,
            started_at, finished_at, omitted,
            CASE WHEN waits_for <> 'time' OR not_before > now() THEN waits_for END AS waits_for,
            CASE WHEN NOT omitted THEN result END AS result,
            CASE WHEN NOT omitted THEN question END AS question,
            CASE WHEN NOT omitted THEN tail END AS progress
     FROM (SELECT *, bytes > 0 AND sum(bytes) OVER (ORDER BY run, position) > $4 AS omitted
           FROM project_plan_tasks,
             LATERAL (SELECT CASE WHEN $3::text IS NOT NULL OR state NOT IN ('completed', 'undone') THEN progress END AS tail) shown,
             LATERAL (SELECT result_bytes + octet_length(concat(question, tail)) AS bytes) size
           WHERE plan_id = $1 AND ${id === undefined ? '$3::text IS NULL' : 'id = $3'}
             AND run IN ($2, (SELECT max(number) FROM project_plan_runs WHERE plan_id = $1 AND action <> 'undo'))
             AND (run = $2 OR id NOT LIKE '%@%')) task
     ORDER BY run, position`,
    [plan.id, plan.run, id ?? null, id ? Number.MAX_SAFE_INTEGER : MOST_PAYLOAD_BYTES],
  );
  return rows.map(viewOf);
}

/** The step as the latest run that has it was approved. */
export async function readCall(sql: EntityManager, planId: string, id: string): Promise<TaskRow['step']> {
  const [row] = await sql.query<Pick<TaskRow, 'step'>[]>(
    'SELECT step FROM project_plan_tasks WHERE plan_id = $1 AND id = $2 ORDER BY run DESC LIMIT 1',
    [planId, id],
  );
  return row?.step ?? null;
}

/** The steps of a plan that has not run. */
export function plannedStepViews({ review }: Outline, isWithdrawn: boolean): StepView[] {
  const nothingYet = {
    attempts: 0,
    result: null,
    needs_person: false,
    resolve_votes: [],
    question: null,
    progress: null,
    waits_for: null,
    task_queue: null,
    next_try_at: null,
    started_at: null,
    finished_at: null,
  };
  return (review?.steps ?? []).map((step) => ({
    ...step,
    ...nothingYet,
    ...(isWithdrawn && step.status === 'pending' && { status: 'cancelled' }),
  }));
}

function viewOf(row: Shown): StepView {
  const {
    id,
    module,
    title,
    tool,
    state,
    attempts,
    error,
    audit_id,
    call_audit_id,
    votes,
    question,
    waits_for,
    task_queue,
  } = row;
  const success = state === 'completed' || state === 'undone';
  const omitted = row.omitted ? { payload_omitted: true } : {};
  return {
    id,
    module,
    title,
    tool,
    status: STEP_STATUS[state],
    attempts,
    result:
      success || error ? { success, audit_id, call_audit_id, payload: row.result ?? null, ...omitted, error } : null,
    needs_person: HELD.includes(state),
    resolve_votes: Object.values(votes ?? {}).flatMap((given) => given.map(({ subject }) => subject)),
    question: question ? { ...question, hash: digestOf(question) } : null,
    progress: row.progress ?? null,
    ...(row.omitted && { details_omitted: true }),
    waits_for,
    task_queue,
    next_try_at: row.not_before?.toISOString() ?? null,
    started_at: row.started_at?.toISOString() ?? null,
    finished_at: row.finished_at?.toISOString() ?? null,
  };
}
