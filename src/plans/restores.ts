import pLimit from 'p-limit';
import type { EntityManager } from 'typeorm';
import type { RunKey } from '../domain/run/messages.js';
import { holdPlan, RESTORER } from './hold.js';
import type { PlanChange } from './plan-change.js';
import type { Plans } from './plans.js';
import { RunLedger } from './run-ledger.js';
import type { RestoreRow } from './tables/restore.rows.js';

const UNFINISHED = ['intake', 'review', 'approved', 'executing', 'needs_attention'];
const AT_ONCE = 8;

/** Until the transaction ends, nobody else notes or lifts a restore. */
export async function lockRestores(sql: EntityManager): Promise<void> {
  await sql.query("SELECT pg_advisory_xact_lock(hashtext('launchgate: restores'))");
}

export async function stampIdentity(sql: EntityManager): Promise<void> {
  await sql.query(
    'INSERT INTO database_identity VALUES (true, launchgate_identity()) ON CONFLICT (is_only) DO UPDATE SET facts = excluded.facts',
  );
}

/**
 * Puts a restore on the record, in the caller's transaction; `holdUnfinished` does the rest. One that has been noticed
 * after `unlessSince` is taken for the same.
 */
export async function noteRestore(sql: EntityManager, cause: string, unlessSince?: Date): Promise<RestoreRow> {
  await lockRestores(sql);
  const [known] = await sql.query<RestoreRow[]>(
    'SELECT * FROM restores WHERE lifted_at IS NULL AND noticed_at > $1 ORDER BY number DESC LIMIT 1',
    [unlessSince],
  );
  if (known) return known;
  const [restore] = await sql.query<[RestoreRow]>(
    `INSERT INTO restores (number, cause, noticed_at)
     SELECT coalesce(max(number), 0) + 1, $1, date_trunc('milliseconds', clock_timestamp()) FROM restores RETURNING *`,
    [cause],
  );
  await stampIdentity(sql);
  await pauseSchedules(sql, restore);
  return restore;
}

/** Holds every unfinished plan, for each restore for which that is not done yet. Any number of processes may do it at once. */
export async function holdUnfinished(plans: Plans): Promise<void> {
  const { database } = plans;
  const limit = pLimit(AT_ONCE);
  for (const restore of await database.query<RestoreRow[]>(
    'SELECT * FROM restores WHERE held_at IS NULL ORDER BY number',
  )) {
    const open = await database.query<{ id: string }[]>(
      "SELECT id FROM project_plans WHERE status = ANY ($1) ORDER BY status IN ('intake', 'review')",
      [UNFINISHED],
    );
    await limit.map(open, ({ id }) => plans.change(RESTORER, id, (change) => holdIfUnfinished(change, restore)));
    await database.query('UPDATE restores SET held_at = now() WHERE number = $1', [restore.number]);
  }
}

/**
 * For a workflow that is further on than its run's rows: it has completed, or asks for a step that is blocked. Temporal
 * learns only of what has committed, so commits were lost. One whose id is not known may be left over from a restore
 * that has been dealt with, and so counts only where there was none.
 */
export async function noticeWorkflowAhead(plans: Plans, key: RunKey, workflowId?: string): Promise<void> {
  await plans.change(RESTORER, key.plan_id, async (change) => {
    const { state, workflow_id } = await change.run(key.run);
    if (state === 'finished' || state === 'interrupted' || workflow_id !== (workflowId ?? workflow_id)) return;
    const cause = 'Temporal has seen more of a run than Postgres has kept, as after a restore from a snapshot';
    const restore = await noteRestore(change.sql, cause, change.plan.created_at);
    if (workflowId ?? !restore.held_at) await holdIfUnfinished(change, restore);
  });
  await holdUnfinished(plans);
}

async function holdIfUnfinished(change: PlanChange, restore: RestoreRow): Promise<void> {
  const { plan } = change;
  if (!UNFINISHED.includes(plan.status)) return;
  const run = plan.status === 'intake' || plan.status === 'review' ? undefined : await change.run();
  holdPlan(change, restore, run);
  if (run) await new RunLedger(change, run).conclude();
}

/**
 * A schedule may have fired, or been paused or deleted, since the backup. Each gets a firing that says why it is
 * paused, and `timed_since` marks it as paused by this restore.
 */
async function pauseSchedules(sql: EntityManager, { number, noticed_at }: RestoreRow): Promise<void> {
  await sql.query("UPDATE schedule_firings SET outcome = 'skipped', reason = $1 WHERE outcome = 'due'", [
    'The database may have been restored, and this firing may have had its plan since the backup.',
  ]);
  await sql.query(
    `WITH paused AS (
       UPDATE schedules SET paused = true, timed_since = $1, sync_at = $1, updated_at = $1, updated_by = $2
       WHERE NOT paused AND deleted_at IS NULL RETURNING id, tenant)
     INSERT INTO schedule_firings (id, schedule_id, tenant, key, due_at, triggered_by, outcome, reason, try_at)
     SELECT gen_random_uuid(), id, tenant, gen_random_uuid(), $1, $2, 'skipped', $3, $1 FROM paused`,
    [noticed_at, RESTORER, `Paused after restore ${number} of the database. Resume it if it is still wanted as it is.`],
  );
}

/** Resumes those that a restore paused and nobody has touched since: of one restore, or of one tenant. Returns how many. */
export async function resumeSchedules(
  sql: EntityManager,
  subject: string,
  { restore, tenant }: { restore?: number; tenant?: string },
): Promise<number> {
  const [, count] = await sql.query<[unknown, number]>(
    `UPDATE schedules SET paused = false, timed_since = $4, sync_at = $4, updated_at = $4, updated_by = $1
     WHERE paused AND deleted_at IS NULL AND ($3::text IS NULL OR tenant = $3)
       AND timed_since IN (SELECT noticed_at FROM restores WHERE $2::integer IS NULL OR number = $2)`,
    [subject, restore, tenant, new Date()],
  );
  return count;
}
