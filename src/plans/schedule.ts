import { contract, reversed } from '../domain/graph.js';
import { graphOf, nameOf, type ManifestStep, type Schedule } from '../domain/manifest/manifest.js';
import { QUICK_TIMEOUT_MS } from '../domain/run/messages.js';
import { NO_TRIES } from '../domain/run/one-step.js';
import { insertRows } from '../platform/rows.js';
import type { PlanChange } from './plan-change.js';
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
  await sql.delete(WaitRow, { plan_id: part.plan_id, run: run.number });
  await insertRows(sql, WaitRow, rows);
  // Until its statistics know the plan, Postgres expects one row of it, and passes over all of them to find each step.
  if (rows.length > SMALL_RUN) {
    await sql.query(
      'ANALYZE (SKIP_LOCKED) project_plan_tasks (plan_id, run, id, name, state, effect_id), project_plan_waits (plan_id, run, id)',
    );
  }
}

/** Counts a node as done, and returns the steps and modules that now wait for nothing. Each edge is passed once. */
export async function release(
  { sql, plan }: PlanChange,
  run: RunRow,
  id: string,
): Promise<{ steps: string[]; modules: string[] }> {
  const freed = { steps: [] as string[], modules: [] as string[] };
  const done = [id];
  for (const node of done) {
    const reached = await sql.query<Pick<WaitRow, 'id' | 'kind'>[]>(
      `WITH lowered AS (
         UPDATE project_plan_waits SET waits = waits - 1
         WHERE plan_id = $1 AND run = $2
           AND id = ANY ((SELECT frees FROM project_plan_waits WHERE plan_id = $1 AND run = $2 AND id = $3)::text[])
         RETURNING id, kind, waits)
       SELECT id, kind FROM lowered WHERE waits = 0`,
      [plan.id, run.number, node],
    );
    for (const { id: next, kind } of reached) {
      if (kind !== 'join') freed[`${kind}s`].push(next);
      if (kind !== 'step') done.push(next);
    }
  }
  return freed;
}

/** Whether a step that changes something waits for this one, directly or not. */
export async function precedesWrite({ sql, plan }: PlanChange, run: RunRow, id: string): Promise<boolean> {
  const later = await sql.query<Pick<TaskRow, 'step'>[]>(
    `WITH RECURSIVE later (id) AS (
       SELECT $3::text
       UNION
       SELECT unnest(frees) FROM project_plan_waits JOIN later USING (id) WHERE plan_id = $1 AND run = $2)
     SELECT step FROM project_plan_tasks JOIN later USING (id) WHERE plan_id = $1 AND run = $2 AND state = 'blocked'`,
    [plan.id, run.number, id],
  );
  return later.some(({ step }) => step?.effect !== 'read');
}
