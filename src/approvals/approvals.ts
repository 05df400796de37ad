import { same } from '../domain/digest.js';
import type { Draft } from '../domain/draft.js';
import { isOpen, refusalOf, type OutsideVerdict } from '../domain/gate/gate.js';
import type { Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import type { Planner } from '../planner/planner.js';
import { beginRun } from '../plans/begin-run.js';
import type { Drafting, Reviser } from '../plans/drafting.js';
import type { PlanChange } from '../plans/plan-change.js';
import type { Plans } from '../plans/plans.js';
import { reviewOf } from '../plans/review.js';
import { readRevision, withdraw } from '../plans/revisions.js';

export interface ApprovalRequest {
  digest: string;
  comment?: string;
}

export class Approvals {
  constructor(
    private readonly plans: Plans,
    private readonly reviser: Reviser,
    private readonly planner: Planner,
  ) {}

  async approve(actor: Principal, id: string, request: ApprovalRequest, outside: OutsideVerdict): Promise<void> {
    let unreachable: Refusal | undefined;
    await this.reviser.revise(actor, id, {
      author: 'system:gate',
      reason: 'the policy, the configuration or a tool has changed since the plan was drafted',
      draft: async (drafting) => {
        const draft = await this.redraft(drafting, request.digest);
        unreachable = draft && outageIn(draft, drafting);
        return unreachable ? undefined : draft;
      },
    });
    // Returned rather than thrown, so that the refusal's event commits.
    const refusal = await this.plans.change(actor, id, async (change) => {
      const refused = await take(change, actor, request, outside, unreachable);
      if (refused)
        change.record('approval.refused', {
          digest: request.digest,
          credential: actor.credential,
          code: refused.code,
          detail: refused.message,
          policy_headers: { ...outside },
        });
      return refused;
    });
    if (refusal) throw refusal;
  }

  reject(actor: Principal, id: string, reason?: string): Promise<void> {
    return this.plans.change(actor, id, (change) => {
      const { status } = change.plan;
      if (status === 'intake' || status === 'review') return withdraw(change, 'rejected', reason);
      if (status !== 'rejected')
        throw new Refusal('invalid_state', `The plan is ${status}. Only one that waits for approval can be rejected.`);
    });
  }

  /** Ends the plans that nobody approved in time. */
  async expireDue(): Promise<void> {
    const due = await this.plans.database.query<{ id: string }[]>(
      'SELECT id FROM project_plans WHERE expires_at <= now() ORDER BY expires_at LIMIT 500',
    );
    for (const { id } of due) await this.plans.change('system:expiry', id, expireIfDue);
  }

  /** The plan drafted with today's tools and policy, if that comes out differently. */
  private async redraft(drafting: Drafting, digest: string): Promise<Draft | undefined> {
    const { plan, previous } = drafting;
    if (plan.status !== 'review' || plan.digest !== digest || (plan.expires_at ?? Infinity) <= new Date())
      return undefined;
    const draft = await this.planner.draft(drafting, { afresh: true });
    const codes = ({ problems }: Draft['outline']): string[] => problems.map(({ code }) => code);
    const isSame = draft.outline.review?.digest === digest && previous && same(codes(draft.outline), codes(previous));
    return isSame ? undefined : draft;
  }
}

/** A server that is down for the moment is no reason for a new revision, which would void the approvals given. */
function outageIn({ outline }: Draft, { previous }: Drafting): Refusal | undefined {
  const outage = outline.problems.find(({ code }) => code === 'server_unavailable');
  const isNew = outage && !previous?.problems.some(({ code }) => code === outage.code);
  return isNew ? new Refusal('not_ready', `${outage.message}. Approve again once it is back.`) : undefined;
}

async function expireIfDue(change: PlanChange): Promise<void> {
  const { expires_at } = change.plan;
  if (expires_at && expires_at <= change.now) await withdraw(change, 'expired', 'nobody approved it in time');
}

async function take(
  change: PlanChange,
  actor: Principal,
  request: ApprovalRequest,
  outside: OutsideVerdict,
  unreachable?: Refusal,
): Promise<Refusal | undefined> {
  await expireIfDue(change);
  const { plan, sql, now, context } = change;
  const { digest } = request;
  const isGiven = plan.digest === digest && plan.approvals.some(({ subject }) => subject === actor.subject);
  if (isGiven) return undefined;
  const { outline } = await readRevision(sql, plan.id, plan.revision, 'outline');
  const review = plan.status === 'review' ? reviewOf(plan, outline, context.tenant) : undefined;
  if (!review) {
    return new Refusal(
      'invalid_state',
      `The plan is ${plan.status === 'intake' ? 'in intake: answer its questions first' : `${plan.status}, and waits for no approval`}.`,
    );
  }
  const refusal = refusalOf(review, actor, digest, outside) ?? unreachable;
  if (refusal) return refusal;

  const { subject, groups, made_by, credential } = actor;
  const comment = request.comment && change.withoutSecrets(request.comment);
  plan.approvals = [
    ...plan.approvals,
    { subject, at: now.toISOString(), groups: [...groups], made_by: [...made_by], comment },
  ];
  change.record('approval.given', {
    digest,
    revision: plan.revision,
    comment: request.comment,
    groups: [...groups],
    made_by: [...made_by],
    credential,
    policy_headers: { ...outside },
  });
  if (isOpen(review.verdict, plan.approvals)) await beginRun(change);
  return undefined;
}
