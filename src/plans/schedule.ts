import { contract, reversed } from '../domain/graph.js';
import { graphOf, nameOf, type ManifestStep, type Schedule } from '../domain/manifest/manifest.js';
import { QUICK_TIMEOUT_MS } from '../domain/run/messages.js';
import { NO_TRIES } from '../domain/run/one-step.js';
import { insertRows } from '../platform/rows.js';
import { write } from '../platform/transactions.js';
import type { PlanChange } from './plan-change.js';
import type { Due } from './report.js';
import { TaskRow, WaitRow, type RunRow } from './tables/index.js';

/** What every node with no other dependency waits for. */
export const START = ':start';

/** Up to this many nodes, a lookup that passes over all of a run's rows costs too little to matter. */
const SMALL_RUN = 200;

export function newTask(
  { part }: PlanChange,
  run: RunRow,
  position: number,
  {
    id,
    module,
    title,
    tool,
    group,
    task_queue,
    timeout_ms = Infinity,
  }: Pick<ManifestStep, 'id' | 'module' | 'title' | 'tool'> & Partial<ManifestStep>,
): TaskRow {
  return {
    ...part,
    run: run.number,
    id,
    position,
    module,
    name: nameOf({ id, group }),
    title,
    tool,
    step: null,
    state: 'blocked',
    attempts: 0,
    tries: NO_TRIES,
    claim: null,
    answered_claim: null,
    not_before: null,
    waits_for: null,
    task_queue: task_queue ?? null,
    is_quick: timeout_ms <= QUICK_TIMEOUT_MS,
    reply: null,
    votes: null,
    call_hash: null,
    result_bytes: 0,
    error: null,
    audit_id: null,
    call_audit_id: null,
    effect_id: null,
    standing: null,
    overwrote: false,
    undo: null,
    started_at: null,
    finished_at: null,
  };
}

/** Stores the graph as counters, in place of any that the run had. Kept steps need no node. */
export async function storeWaits({ sql, part }: PlanChange, run: RunRow, schedule: Schedule): Promise<void> {
  const kinds = new Map<string, WaitRow['kind']>([
    ...schedule.modules.map(({ id }) => [id, 'module'] as const),
    ...schedule.steps.filter(({ keeps }) => !keeps).map(({ id }) => [id, 'step'] as const),
  ]);
  const graph = contract(graphOf(schedule), (id) => kinds.has(id));
  for (const waits of graph.values()) if (waits.length === 0) waits.push(START);
  graph.set(START, []);
  const rows = [...reversed(graph)].map(([id, frees]) => {
    return { ...part, run: run.number, id, kind: kinds.get(id) ?? 'join', waits: graph.get(id)?.length ?? 0, frees };
  });
  await write(sql, 'DELETE FROM project_plan_waits WHERE plan_id = $1 AND run = $2', [part.plan_id, run.number]);
  await insertRows(sql, WaitRow, rows);
  // With no statistics, Postgres cannot tell that the indexes of open steps and of effects are better than the key's.
  if (rows.length > SMALL_RUN)
    await write(sql, 'ANALYZE (SKIP_LOCKED) project_plan_tasks (plan_id, run, state, effect_id)');
}

/**
 * Each row is looked up by its whole key, and then changed where it lies. Given `id = ANY (…)`, Postgres would pass over
 * all of a run's rows wherever it expects runs to be small. Nothing moves these rows while the plan is locked.
 */
const RELEASE = `
  WITH lowered AS (
    UPDATE project_plan_waits SET waits = waits - 1 WHERE ctid = ANY (ARRAY(
      SELECT (SELECT ctid FROM project_plan_waits WHERE plan_id = $1 AND run = $2 AND id = next)
      FROM unnest((SELECT frees FROM project_plan_waits WHERE plan_id = $1 AND run = $2 AND id = $3)) next))
    RETURNING id, kind, waits),
  freed AS (
    UPDATE project_plan_tasks SET state = 'ready' WHERE state = 'blocked' AND ctid = ANY (ARRAY(
      SELECT (SELECT ctid FROM project_plan_tasks WHERE plan_id = $1 AND run = $2 AND id = lowered.id)
      FROM lowered WHERE waits = 0 AND kind = 'step'))
    RETURNING id, title, not_before, task_queue, is_quick, position)
  SELECT 'step' AS kind, id, title, not_before, task_queue, is_quick, position FROM freed
  UNION ALL
  SELECT kind, id, NULL, NULL, NULL, NULL, NULL FROM lowered WHERE waits = 0 AND kind <> 'step'`;

type Freed = Due & Pick<TaskRow, 'position'>;

/**
 * Counts a node as done, and makes ready the steps that now wait for nothing. Returns those in order, and the modules
 * that are complete. Each edge is passed once.
 */
export async function release(
  { sql, plan }: PlanChange,
  run: RunRow,
  id: string,
): Promise<{ steps: Due[]; modules: string[] }> {
  const steps: Freed[] = [];
  const modules: string[] = [];
  const done = [id];
  for (const node of done) {
    for (const next of await sql.query<(Freed & Pick<WaitRow, 'kind'>)[]>(RELEASE, [plan.id, run.number, node])) {
      if (next.kind === 'step') steps.push(next);
      else done.push(next.id);
      if (next.kind === 'module') modules.push(next.id);
    }
  }
  return { steps: steps.sort((left, right) => left.position - right.position), modules };
}

/** Whether a step that changes something waits for this one, directly or not. */
export async function precedesWrite({ sql, plan }: PlanChange, run: RunRow, id: string): Promise<boolean> {
  const later = await sql.query<Pick<TaskRow, 'step'>[]>(
    `WITH RECURSIVE later (id) AS (
       SELECT $3::text
       UNION
       SELECT unnest((SELECT frees FROM project_plan_waits WHERE plan_id = $1 AND run = $2 AND id = later.id)) FROM later)
     SELECT (SELECT step FROM project_plan_tasks WHERE plan_id = $1 AND run = $2 AND id = later.id AND state = 'blocked')
     FROM later`,
    [plan.id, run.number, id],
  );
  return later.some(({ step }) => step !== null && step.effect !== 'read');
}
