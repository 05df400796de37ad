import type { EntityManager } from 'typeorm';
import type { History } from '../domain/manifest/amend.js';
import { mergedOrder, type StepEffect } from '../domain/manifest/effects.js';
import { hasRun, type StepError } from '../domain/run/one-step.js';

/** What the plan's runs have made and not taken back. Results are loaded only for the steps in `withResults`. */
export async function readHistory(
  sql: EntityManager,
  planId: string,
  withResults: ReadonlySet<string> = new Set(),
): Promise<History> {
  const effects = await sql.query<StepEffect[]>(
    `SELECT effect_id AS id, run, step, standing, undo, overwrote, CASE WHEN name = ANY ($2) THEN result END AS result,
            state = 'completed' AS is_done, coalesce(call_hash, '') AS call_hash
     FROM project_plan_tasks WHERE plan_id = $1 AND standing IN ('live', 'left') ORDER BY run, position`,
    [planId, [...withResults]],
  );
  const runs = await sql.query<{ order: Record<string, string[]> }[]>(
    'SELECT "order" FROM project_plan_runs WHERE plan_id = $1 AND number = ANY ($2) ORDER BY number',
    [planId, [...new Set(effects.map(({ run }) => run))]],
  );
  return { effects, order: mergedOrder(runs.map(({ order }) => order)) };
}

/** Steps of the last run that are recorded as not done, although their tool may have acted. */
export async function readDoubtful(sql: EntityManager, planId: string, run: number): Promise<string[]> {
  const rows = await sql.query<{ id: string; error: StepError; step: { effect: string } }[]>(
    `SELECT id, error, step FROM project_plan_tasks
     WHERE plan_id = $1 AND run = $2 AND error IS NOT NULL AND state IN ('paused', 'failed', 'tolerated', 'skipped')`,
    [planId, run],
  );
  return rows
    .filter(({ error, step }) => (hasRun(error) || error.code === 'outcome_unknown') && step.effect !== 'read')
    .map(({ id }) => id);
}
