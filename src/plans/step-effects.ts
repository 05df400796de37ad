import { same } from '../domain/digest.js';
import { settle } from '../domain/expressions/late-values.js';
import { ExpressionError } from '../domain/expressions/meter.js';
import type { Json, JsonObject } from '../domain/json.js';
import { effectId } from '../domain/manifest/effects.js';
import type { Call, ManifestStep } from '../domain/manifest/manifest.js';
import type { EventData, PlanChange } from './plan-change.js';
import { resultsFor } from './results.js';
import type { TaskRow } from './tables/index.js';

/** What a completed step's row, and its event, say about its effect. */
export interface Bookkeeping {
  row: Partial<TaskRow>;
  event: EventData;
}

/** Records the step's effect with the call that would undo it, and what became of the effect that it replaces. */
export async function recordEffect(
  change: PlanChange,
  task: TaskRow,
  step: ManifestStep,
  result: Json,
): Promise<Bookkeeping> {
  const { undo = null, fault } = await settledUndo(change, task, step, result);
  const row: Partial<TaskRow> = { effect_id: effectId(task.id, task.run), standing: 'live', undo };
  const earlier = step.replaces && (await liveEffect(change, step.replaces.effect));
  if (!earlier) return { row, event: { undo_error: fault } };

  const sameUndo = !earlier.undo || same([earlier.undo.tool, earlier.undo.args], [undo?.tool, undo?.args]);
  const overwrote = step.repeatable && step.tool === earlier.tool && sameUndo;
  await setStanding(change, earlier.effect_id, overwrote ? 'overwritten' : 'left');
  return {
    row: { ...row, overwrote },
    event: { undo_error: fault, [overwrote ? 'overwrote' : 'left']: earlier.effect_id },
  };
}

/** Takes over the result of the effect that an amendment found unchanged. */
export async function keepEffect({ sql, plan }: PlanChange, effect: string): Promise<Json> {
  const [made] = await sql.query<{ result: Json }[]>(
    'SELECT result FROM project_plan_tasks WHERE plan_id = $1 AND effect_id = $2 AND standing IS NOT NULL',
    [plan.id, effect],
  );
  return made?.result ?? null;
}

/** Marks every row that shows the effect, and returns how many of them are in `run`. */
export async function undoEffect({ sql, plan }: PlanChange, effect: string, run: number): Promise<number> {
  const [rows] = await sql.query<[{ run: number }[], number]>(
    `UPDATE project_plan_tasks SET state = 'undone', standing = CASE WHEN standing IS NOT NULL THEN 'undone' END
     WHERE plan_id = $1 AND effect_id = $2 AND state = 'completed' RETURNING run`,
    [plan.id, effect],
  );
  return rows.filter((row) => row.run === run).length;
}

export async function setStanding(
  { sql, plan }: PlanChange,
  effect: string,
  standing: 'left' | 'overwritten',
): Promise<void> {
  await sql.query(
    "UPDATE project_plan_tasks SET standing = $3 WHERE plan_id = $1 AND effect_id = $2 AND standing = 'live'",
    [plan.id, effect, standing],
  );
}

async function liveEffect(
  { sql, plan }: PlanChange,
  effect: string,
): Promise<{ effect_id: string; tool: string; undo: Call | null } | undefined> {
  const [row] = await sql.query<{ effect_id: string; tool: string; undo: Call | null }[]>(
    "SELECT effect_id, tool, undo FROM project_plan_tasks WHERE plan_id = $1 AND effect_id = $2 AND standing = 'live'",
    [plan.id, effect],
  );
  return row;
}

async function settledUndo(
  { sql }: PlanChange,
  task: TaskRow,
  { undo }: ManifestStep,
  result: Json,
): Promise<{ undo?: Call; fault?: string }> {
  if (!undo) return {};
  const results = await resultsFor(sql, task, [undo.args]);
  try {
    return { undo: { ...undo, args: settle(undo.args, { ...results, result, omitNulls: true }) as JsonObject } };
  } catch (error) {
    if (error instanceof ExpressionError) return { fault: error.message };
    throw error;
  }
}
