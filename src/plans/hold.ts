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
  const { hold } = plan;
  // One that was held in the backup may have been resumed since, so its votes are void and its calls may be recent.
  if (!hold || (hold.restore < restore.number && new Date(hold.since) < restore.noticed_at)) {
    const reason = `The database may have lost its latest changes: ${restore.cause}. ${DOUBTS[doubt ?? (run ? 'run' : 'draft')]}`;
    const was_interrupted = run?.state === 'interrupted' || undefined;
    const first = hold ?? { restore: restore.number, reason, was_interrupted };
    plan.hold = { ...first, since: now.toISOString(), votes: undefined };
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
  const isChange = run.number > 1 || run.goal === 'roll_back';
  const mayBeRetry =
    plan.idempotency_key !== null && !plan.in_session && run.approvals.some(({ subject }) => subject === POLICY_ACTOR);
  if (isChange || mayBeRetry) {
    const since = plan.cleared_at ?? new Date(plan.created_at.getTime() - (isChange ? 0 : RETRIES_FOR_MS));
    const [restore] = await sql.query<RestoreRow[]>(
      'SELECT * FROM restores WHERE lifted_at IS NULL AND noticed_at > $1 ORDER BY number LIMIT 1',
      [since],
    );
    // A hold names the first restore that the plan is in doubt for, or lifting a later one would let it go.
    if (restore && restore.number < (plan.hold?.restore ?? Infinity)) {
      plan.hold = null;
      holdPlan(change, restore, run, isChange ? 'change' : 'retry');
    }
  }
  if (plan.hold) interrupt(change, run);
  return Boolean(plan.hold);
}

function interrupt(change: PlanChange, run: RunRow): void {
  if (run.state === 'interrupted') return;
  run.state = 'interrupted';
  const reason = 'the plan is held after a restore; resume or cancel it';
  change.record('run.interrupted', { run: run.number, workflow_id: run.workflow_id, reason }, RESTORER);
}
