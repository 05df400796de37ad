import type { z } from 'zod';
import { closed } from '../domain/faults.js';
import { hasRole, type Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import type { PlanChange } from '../plans/plan-change.js';
import type { Plans } from '../plans/plans.js';
import { objectionTo } from '../plans/review.js';
import { withdraw } from '../plans/revisions.js';
import { RunLedger } from '../plans/run-ledger.js';
import type { RunRow } from '../plans/tables/index.js';
import { Reason } from '../platform/http/reason.js';
import { FINDINGS } from './doubts.js';
import { release } from './release.js';

export const ResumeRequest = closed({ reason: Reason.optional(), ...FINDINGS });
export type ResumeRequest = z.infer<typeof ResumeRequest>;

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

  resume(actor: Principal, id: string, request: ResumeRequest): Promise<void> {
    return this.plans.change(actor, id, async (change) => {
      const { hold } = change.plan;
      const latest = change.plan.run > 0 ? await change.run() : undefined;
      const run = latest?.state === 'interrupted' ? latest : undefined;
      if (!run && !hold) {
        throw new Refusal(
          'invalid_state',
          'Only a plan that is held, or a run whose workflow was terminated, can be resumed. For a step that failed, use resolve.',
        );
      }
      if (!hold && (request.done.length > 0 || request.others === 'done'))
        throw new Refusal(
          'invalid_state',
          'The plan is not held, so its record is whole. Resume it with no step done.',
        );
      if (run) await assertStillAllowed(change, run);
      if (hold && !(await release(change, hold, run, actor, request))) return;
      if (run) await restart(change, run, request.reason);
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
  // After a restore, Temporal may know the same seq of another history.
  const { event_seq, event_hash } = change.plan;
  run.workflow_id = `launch-${run.plan_id}-${run.number}-from-${event_seq}-${event_hash?.slice(-6)}`;
  // The time for which it was interrupted does not count against it.
  if (run.state === 'interrupted') run.attention_since &&= change.now;
  run.state = run.started_at ? 'live' : 'queued';
  if (run.state === 'queued' && change.plan.status === 'needs_attention') change.moveTo('executing');
  run.wakes++;
  change.record('run.restarted', {
    run: run.number,
    workflow_id: run.workflow_id,
    previous_workflow_id: previous,
    reason,
  });
  await new RunLedger(change, run).conclude();
}
