import { hasRole, type Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import type { PlanChange } from '../plans/plan-change.js';
import type { Plans } from '../plans/plans.js';
import { objectionTo } from '../plans/review.js';
import { withdraw } from '../plans/revisions.js';
import { RunLedger } from '../plans/run-ledger.js';
import type { RunRow } from '../plans/tables/index.js';

/** Cancel and resume. Each changes rows in the request's own transaction; Temporal is only told to look again. */
export class RunControl {
  constructor(private readonly plans: Plans) {}

  cancel(actor: Principal, id: string, reason?: string): Promise<void> {
    return this.plans.change(actor, id, async (change) => {
      const { status, requester } = change.plan;
      const isUnapproved = status === 'intake' || status === 'review';
      const mayCancel =
        hasRole(actor, 'operator') || (requester === actor.subject && (isUnapproved || status === 'cancelled'));
      if (!mayCancel)
        throw new Refusal(
          'forbidden',
          'A requester may cancel only their own plan, and only before it is approved. Ask an operator.',
        );
      if (isUnapproved) return withdraw(change, 'cancelled', reason);
      if (status === 'cancelled') return;

      const run = change.plan.run > 0 ? await change.run() : undefined;
      if (!run || run.state === 'finished')
        throw new Refusal('invalid_state', `The plan is ${status}, so there is nothing to cancel.`);
      const ledger = new RunLedger(change, run);
      await ledger.stop('cancel', reason, { byPerson: true });
      await ledger.conclude();
      // Calls that were in flight still need a workflow to see them out.
      if (run.state === 'interrupted') await restart(change, run, 'the run is being cancelled');
    });
  }

  resume(actor: Principal, id: string, reason?: string): Promise<void> {
    return this.plans.change(actor, id, async (change) => {
      const run = change.plan.run > 0 ? await change.run() : undefined;
      if (run?.state !== 'interrupted') {
        throw new Refusal(
          'invalid_state',
          'Only a run whose workflow was terminated can be resumed. For a step that failed, use resolve.',
        );
      }
      await assertStillAllowed(change, run);
      await restart(change, run, reason);
    });
  }
}

export async function assertStillAllowed({ sql, plan, context }: PlanChange, run: RunRow): Promise<void> {
  const objection = await objectionTo(sql, plan, run, context.tenant);
  if (objection) throw new Refusal('policy_denied', `Refused: ${objection}.`);
}

/** Gives the run a new workflow, which goes on from the rows. One that still has the old id stops by itself. */
export async function restart(change: PlanChange, run: RunRow, reason?: string): Promise<void> {
  const previous = run.workflow_id;
  run.workflow_id = `launch-${run.plan_id}-${run.number}-from-${change.plan.event_seq}`;
  run.state = run.started_at ? 'live' : 'queued';
  run.wakes++;
  change.record('run.restarted', {
    run: run.number,
    workflow_id: run.workflow_id,
    previous_workflow_id: previous,
    reason,
  });
  await new RunLedger(change, run).conclude();
}
