import type { EntityManager } from 'typeorm';
import { stepsRead, type Results } from '../domain/expressions/late-values.js';
import type { Json } from '../domain/json.js';
import { groupResult } from '../domain/manifest/amend.js';
import { selectRows, usualColumns } from '../platform/rows.js';
import { RunRow, TaskRow, type ModuleRow } from './tables/index.js';

export interface StepKey {
  plan_id: string;
  run: number;
  id: string;
}

export async function readRun(sql: EntityManager, planId: string, number: number): Promise<RunRow | undefined> {
  const [run] = await selectRows(sql, RunRow, 'plan_id = $1 AND number = $2', [planId, number]);
  return run;
}

export async function readTask(sql: EntityManager, { plan_id, run, id }: StepKey): Promise<TaskRow | undefined> {
  const [task] = await selectRows(sql, TaskRow, 'plan_id = $1 AND run = $2 AND id = $3', [plan_id, run, id]);
  return task;
}

export interface StepInModule {
  task: TaskRow;
  /** An undo call may belong to a module that the run no longer has. */
  module?: Pick<ModuleRow, 'id' | 'status'>;
}

export async function readStepInModule(sql: EntityManager, { plan_id, run, id }: StepKey): Promise<StepInModule> {
  const [row] = await sql.query<(TaskRow & { status: ModuleRow['status'] | null })[]>(
    `SELECT ${usualColumns(sql, TaskRow)},
            (SELECT status FROM project_plan_modules WHERE plan_id = $1 AND run = $2 AND id = task.module)
     FROM project_plan_tasks task WHERE plan_id = $1 AND run = $2 AND id = $3`,
    [plan_id, run, id],
  );
  if (!row) throw new Error(`run ${run} of plan ${plan_id} has no step ${id}`);
  const { status, ...task } = row;
  return { task, module: status ? { id: task.module, status } : undefined };
}

/** SQL over the primary key. A step's id is its name; a for_each's members go on with a dot, just before the slash. */
export function hasName(name: string): string {
  return `id >= ${name} AND id < ${name} || '/' AND name = ${name}`;
}

/** OFFSET keeps the lookups apart: as a join, Postgres might pass over the whole run. */
const RESULTS = `
  SELECT found.* FROM unnest($3::text[]) wanted, LATERAL (
    SELECT id, name, CASE WHEN state = 'completed' THEN result END AS result FROM project_plan_tasks
    WHERE plan_id = $1 AND run = $2 AND ${hasName('wanted')} OFFSET 0) found`;

/** The results that these values name, and no others. A step that did not complete reads as null. */
export async function resultsFor(
  sql: EntityManager,
  { plan_id, run, module }: Pick<TaskRow, 'plan_id' | 'run' | 'module'>,
  values: readonly (Json | undefined)[],
  atHand?: Pick<TaskRow, 'id' | 'result'>,
): Promise<Results> {
  const names = new Set<string>();
  for (const value of values) stepsRead(value, module, names);
  const results = new Map<string, Json>();
  // Through JSON, so that it is just what its row would give.
  if (atHand?.result !== undefined && names.delete(atHand.id))
    results.set(atHand.id, JSON.parse(JSON.stringify(atHand.result)) as Json);
  const rows =
    names.size === 0
      ? []
      : await sql.query<{ id: string; name: string; result: Json }[]>(RESULTS, [plan_id, run, [...names]]);
  const groups = new Map<string, [string, Json][]>();
  for (const { id, name, result } of rows) {
    if (id === name) results.set(name, result);
    else if (!groups.get(name)?.push([id, result])) groups.set(name, [[id, result]]);
  }
  for (const [name, members] of groups) results.set(name, groupResult(members));
  return { module, resultOf: (name) => results.get(name) ?? null };
}
