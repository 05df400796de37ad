import { digestOf, same } from '../domain/digest.js';
import { settle } from '../domain/expressions/late-values.js';
import { ExpressionError } from '../domain/expressions/meter.js';
import type { Json, JsonObject } from '../domain/json.js';
import { effectId } from '../domain/manifest/effects.js';
import type { Call, ManifestStep } from '../domain/manifest/manifest.js';
import { hasRun, type Move } from '../domain/run/one-step.js';
import { HELD } from '../domain/run/states.js';
import { write } from '../platform/transactions.js';
import type { EventData, PlanChange } from './plan-change.js';
import { hasName, resultsFor } from './results.js';
import type { TaskRow } from './tables/index.js';

/** What a step's row, and its event, say about its effect. */
export interface Bookkeeping {
  row?: Partial<TaskRow>;
  event?: EventData;
  /** How many steps of the same run it took back. */
  undone?: number;
}

/** Keeps the record of what exists in step with a move. Call it before `task` is updated. */
export async function bookEffects(
  change: PlanChange,
  task: TaskRow,
  { state, error }: Move,
  { payload = null, keeps }: { payload?: Json; keeps?: string },
): Promise<Bookkeeping> {
  const { step } = task;
  if (!step) return {};
  if (state === 'skipped') await bookSkip(change, task, step);
  // Its tool acted, and nothing says how to take that back. An undo must name it.
  if (error && hasRun(error) && !step.undoes)
    return { row: { effect_id: effectId(task.id, task.run), standing: 'left' } };
  if (state !== 'completed') return {};
  if (keeps) return { row: { effect_id: keeps, result: await keepEffect(change, keeps) }, event: { kept: keeps } };

  const { row, event, undone }: Bookkeeping = step.undoes
    ? { undone: await undoEffect(change, task.id, task.run) }
    : await recordEffect(change, task, step, payload);
  return { row: { result: payload, ...row }, event: { result_hash: digestOf(payload), ...event }, undone };
}

async function bookSkip(change: PlanChange, task: TaskRow, step: ManifestStep): Promise<void> {
  if (step.undoes && !step.only_if_changed) return setStanding(change, task.id, 'left');
  // A person who skips a change leaves the earlier effect as the step's own.
  if (step.replaces && !HELD.includes(task.state)) await setStanding(change, step.replaces.effect, 'left');
}

/** Records the step's effect with the call that would undo it, and what became of the effect that it replaces. */
async function recordEffect(change: PlanChange, task: TaskRow, step: ManifestStep, result: Json): Promise<Bookkeeping> {
  const { undo = null, fault } = await settledUndo(change, task, step, result);
  const earlier = step.replaces && (await liveEffect(change, step.replaces.effect));
  const sameUndo = !earlier?.undo || same([earlier.undo.tool, earlier.undo.args], [undo?.tool, undo?.args]);
  const isOverwritten = earlier !== undefined && step.repeatable && step.tool === earlier.tool && sameUndo;
  if (earlier) await setStanding(change, earlier.effect_id, isOverwritten ? 'overwritten' : 'left');

  const overwrote = isOverwritten ? earlier.effect_id : await overwriteLeft(change, task, step, undo);
  return {
    row: { effect_id: effectId(task.id, task.run), standing: 'live', undo, overwrote: overwrote !== undefined },
    event: { undo_error: fault, overwrote, left: isOverwritten ? undefined : earlier?.effect_id },
  };
}

/** A repeatable step that comes back to what it once left has made one thing, which is undone once. */
async function overwriteLeft(
  { sql, plan }: PlanChange,
  { run, name, tool }: TaskRow,
  { repeatable }: ManifestStep,
  undo: Call | null,
): Promise<string | undefined> {
  if (run === 1 || !repeatable || !undo) return undefined;
  const earlierRuns = Array.from({ length: run - 1 }, (_, index) => index + 1);
  const [[left]] = await sql.query<[{ effect_id: string }[], number]>(
    `UPDATE project_plan_tasks SET standing = 'overwritten' WHERE ctid = ANY (ARRAY(
       SELECT found.ctid FROM unnest($2::int[]) earlier, LATERAL (
         SELECT ctid FROM project_plan_tasks WHERE plan_id = $1 AND run = earlier AND ${hasName('$3::text')}
           AND tool = $4 AND standing = 'left' AND undo::text = $5 OFFSET 0) found))
     RETURNING effect_id`,
    [plan.id, earlierRuns, name, tool, JSON.stringify(undo)],
  );
  return left?.effect_id;
}

/** Takes over the result of the effect that an amendment found unchanged. */
async function keepEffect({ sql, plan }: PlanChange, effect: string): Promise<Json> {
  const [made] = await sql.query<{ result: Json }[]>(
    'SELECT result FROM project_plan_tasks WHERE plan_id = $1 AND effect_id = $2 AND standing IS NOT NULL',
    [plan.id, effect],
  );
  return made?.result ?? null;
}

/** Marks every row that shows the effect, and returns how many of them are in `run`. */
async function undoEffect({ sql, plan }: PlanChange, effect: string, run: number): Promise<number> {
  const [rows] = await sql.query<[{ run: number }[], number]>(
    `UPDATE project_plan_tasks SET state = 'undone', standing = CASE WHEN standing IS NOT NULL THEN 'undone' END
     WHERE plan_id = $1 AND effect_id = $2 AND state = 'completed' RETURNING run`,
    [plan.id, effect],
  );
  return rows.filter((row) => row.run === run).length;
}

async function setStanding({ sql, plan }: PlanChange, effect: string, standing: 'left' | 'overwritten'): Promise<void> {
  await write(
    sql,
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
