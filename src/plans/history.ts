import type { EntityManager } from 'typeorm';
import type { History } from '../domain/manifest/amend.js';
import type { StepEffect } from '../domain/manifest/effects.js';

/** Errors of calls that did, or may have, run. */
const MAY_HAVE_RUN = new Set(['outcome_unknown', 'result_too_large', 'invalid_result']);

/** What the plan's runs have made and not taken back. Results are loaded only for the steps in `withResults`. */
export async function readHistory(
  sql: EntityManager,
  planId: string,
  withResults: ReadonlySet<string> = new Set(),
): Promise<History> {
  const effects = await sql.query<StepEffect[]>(
    `SELECT effect_id AS id, run, step, standing, call_hash, undo, overwrote, CASE WHEN name = ANY ($2) THEN result END AS result
     FROM project_plan_tasks WHERE plan_id = $1 AND standing IN ('live', 'left') ORDER BY run, position`,
    [planId, [...withResults]],
  );
  const runs = await sql.query<{ order: Record<string, string[]> }[]>(
    'SELECT "order" FROM project_plan_runs WHERE plan_id = $1 ORDER BY number',
    [planId],
  );
  // Every dependency that a step ever had: an effect of an earlier run still rests on what it was made after.
  const order = new Map<string, string[]>();
  for (const [name, waits] of runs.flatMap((run) => Object.entries(run.order))) {
    order.set(name, [...new Set([...waits, ...(order.get(name) ?? [])])]);
  }
  return { effects, order };
}

/** Steps of the last run that are recorded as not done, although their tool may have acted. */
export async function readDoubtful(sql: EntityManager, planId: string, run: number): Promise<string[]> {
  const rows = await sql.query<{ id: string; error: { code: string }; step: { effect: string } }[]>(
    `SELECT id, error, step FROM project_plan_tasks
     WHERE plan_id = $1 AND run = $2 AND error IS NOT NULL AND state IN ('paused', 'failed', 'tolerated', 'skipped')`,
    [planId, run],
  );
  return rows.filter(({ error, step }) => MAY_HAVE_RUN.has(error.code) && step.effect !== 'read').map(({ id }) => id);
}
