import { digestOf } from '../domain/digest.js';
import { durationMs } from '../domain/duration.js';
import type { Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import type { Hold } from '../domain/run/hold.js';
import type { EventData, PlanChange } from '../plans/plan-change.js';
import type { RunRow } from '../plans/tables/index.js';
import { applyVerdicts, verdictsOf, type Findings } from './doubts.js';
import { cast, quorumOf } from './votes.js';

/** Ends the plan's hold, and returns the id of the event that says so. Restart its run afterwards. */
export function endHold(change: PlanChange, { restore }: Hold, data: EventData): string {
  const { plan, now, context } = change;
  plan.hold = null;
  if (isDraft(change)) plan.expires_at ??= new Date(now.getTime() + durationMs(context.tenant.policy.expires_after));
  return change.record('plan.released', { restore, ...data }).id;
}

/**
 * An operator's word on a held plan. `run` is its run, if that is interrupted. Returns false while it takes more people:
 * to call a step done is to make up its result, and so takes as many as the approval did.
 */
export async function release(
  change: PlanChange,
  hold: Hold,
  run: RunRow | undefined,
  actor: Principal,
  { reason, ...findings }: Findings & { reason?: string },
): Promise<boolean> {
  const { plan, sql, context, now } = change;
  const { others, done } = findings;
  const hasNotRun = others === 'not_run' && done.length === 0;
  if (!run) {
    if (isDraft(change) ? !hasNotRun : others === 'done' || done.length > 0) throw noStepsToJudge(change);
    if (hasNotRun) plan.cleared_at = now;
    endHold(change, hold, { others, reason });
    return true;
  }

  const secrets = await context.vault.secretsOf(sql, plan);
  const verdicts = await verdictsOf(change, run, findings, secrets);
  const doneSteps = verdicts.flatMap(({ task, done }) => (done ? task.id : []));
  const said = { run: run.number, others, done: doneSteps, reason };
  let by = [actor.subject];
  const quorum = doneSteps.length > 0 ? await quorumOf(change, run) : undefined;
  if (quorum) {
    const { people, votes, tally } = cast(change, quorum, actor, hold.votes, digestOf([run.number, findings]));
    if (!people) {
      plan.hold = { ...hold, votes };
      change.record('plan.release_proposed', { ...said, ...tally });
      return false;
    }
    by = people;
  }

  await change.keep(secrets);
  if (hasNotRun) plan.cleared_at = now;
  const auditId = endHold(change, hold, { ...said, in_doubt: verdicts.length - doneSteps.length, by });
  await applyVerdicts(change, run, verdicts, { by, auditId, heldSince: hold.since });
  return true;
}

function isDraft({ plan: { status } }: PlanChange): boolean {
  return status === 'intake' || status === 'review';
}

function noStepsToJudge(change: PlanChange): Refusal {
  return new Refusal(
    'invalid_state',
    isDraft(change)
      ? 'This plan has no run to resume. If it was not run after the backup, send "others": "not_run". Otherwise cancel it, or approve it: its run starts held, and you can then say which steps are done.'
      : 'The plan has ended, so no step can be marked as done. Amend it: that run starts held.',
  );
}
