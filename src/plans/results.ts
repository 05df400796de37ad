import type { EntityManager } from 'typeorm';
import { stepsRead, type Results } from '../domain/expressions/late-values.js';
import type { Json } from '../domain/json.js';
import { groupResult } from '../domain/manifest/amend.js';
import { usualColumns } from '../platform/rows.js';
import { TaskRow } from './tables/index.js';

export interface StepKey {
  plan_id: string;
  run: number;
  id: string;
}

export async function readTask(sql: EntityManager, { plan_id, run, id }: StepKey): Promise<TaskRow | undefined> {
  const [task] = await sql.query<TaskRow[]>(
    `SELECT ${usualColumns(sql, TaskRow)} FROM project_plan_tasks WHERE plan_id = $1 AND run = $2 AND id = $3`,
    [plan_id, run, id],
  );
  return task;
}

/** The results that these values name, and no others. A step that did not complete reads as null. */
export async function resultsFor(
  sql: EntityManager,
  { plan_id, run, module }: Pick<TaskRow, 'plan_id' | 'run' | 'module'>,
  values: readonly (Json | undefined)[],
): Promise<Results> {
  const names = new Set<string>();
  for (const value of values) stepsRead(value, module, names);
  const rows =
    names.size === 0
      ? []
      : await sql.query<{ id: string; name: string; result: Json }[]>(
          `SELECT id, name, CASE WHEN state = 'completed' THEN result END AS result
           FROM project_plan_tasks WHERE plan_id = $1 AND run = $2 AND name = ANY ($3)`,
          [plan_id, run, [...names]],
        );
  const results = new Map<string, Json>();
  const groups = new Map<string, [string, Json][]>();
  for (const { id, name, result } of rows) {
    if (id === name) results.set(name, result);
    else if (!groups.get(name)?.push([id, result])) groups.set(name, [[id, result]]);
  }
  for (const [name, members] of groups) results.set(name, groupResult(members));
  return { module, resultOf: (name) => results.get(name) ?? null };
}
