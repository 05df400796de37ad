import { POLICY_ACTOR } from '../domain/principal.js';
import type { PlanChange } from './plan-change.js';
import type { RestoreRow } from './tables/restore.rows.js';
import type { RunRow } from './tables/index.js';

export const RESTORER = 'system:restore';

/** For so long after a restore, a request with an Idempotency-Key may be the retry of one that the restore erased. */
const RETRIES_FOR_MS = 3_600_000;

const DOUBTS = {
  draft: 'This plan may have been approved and run since.',
  run: 'Its steps may have run since.',
  change: 'This plan may have been amended, undone or rolled back since.',
  retry: 'A request with the same Idempotency-Key may have been run since, and forgotten.',
};

/** Nothing of the plan is called from now on, until an operator resumes it. Conclude its run afterwards. */
export function holdPlan(change: PlanChange, restore: RestoreRow, run?: RunRow, doubt?: keyof typeof DOUBTS): void {
  const { plan, now } = change;
  if (!plan.hold) {
    const reason = `The database may have lost its latest changes: ${restore.cause}. ${DOUBTS[doubt ?? (run ? 'run' : 'draft')]}`;
    const was_interrupted = run?.state === 'interrupted' || undefined;
    plan.hold = { restore: restore.number, since: now.toISOString(), reason, was_interrupted };
    // To expire would be to say that nobody approved it.
    plan.expires_at = null;
    change.record('plan.held', { restore: restore.number, reason }, RESTORER);
  }
  if (run) interrupt(change, run);
}

/**
 * For calls that are about to be planned: those of a new run, or of a rollback. A finished plan is held only now, so
 * that a restore need not write to every plan ever made. Returns whether it is held. A first run asks nothing.
 */
export async function holdIfRestored(change: PlanChange, run: RunRow): Promise<boolean> {
  const { plan, sql } = change;
  if (plan.hold) {
    interrupt(change, run);
    return true;
  }
  const isChange = run.number > 1 || run.goal === 'roll_back';
  const mayBeRetry =
    plan.idempotency_key !== null && !plan.in_session && run.approvals.some(({ subject }) => subject === POLICY_ACTOR);
  if (!isChange && !mayBeRetry) return false;

  const since = plan.cleared_at ?? new Date(plan.created_at.getTime() - (isChange ? 0 : RETRIES_FOR_MS));
  const [restore] = await sql.query<RestoreRow[]>(
    'SELECT * FROM restores WHERE lifted_at IS NULL AND noticed_at > $1 ORDER BY number LIMIT 1',
    [since],
  );
  if (restore) holdPlan(change, restore, run, isChange ? 'change' : 'retry');
  return restore !== undefined;
}

function interrupt(change: PlanChange, run: RunRow): void {
  if (run.state === 'interrupted') return;
  run.state = 'interrupted';
  const reason = 'the plan is held after a restore; resume or cancel it';
  change.record('run.interrupted', { run: run.number, workflow_id: run.workflow_id, reason }, RESTORER);
}
