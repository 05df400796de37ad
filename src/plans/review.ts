import type { EntityManager } from 'typeorm';
import type { Outline } from '../domain/draft.js';
import { narrowed, overrun, type Budget } from '../domain/gate/budget.js';
import { isAutoApproved, isOpen, type Review } from '../domain/gate/gate.js';
import { judge, policyHash } from '../domain/gate/policy.js';
import { POLICY_ACTOR } from '../domain/principal.js';
import type { TenantConfig } from '../platform/config/schema.js';
import { beginRun } from './begin-run.js';
import type { PlanChange } from './plan-change.js';
import { readRevision } from './revisions.js';
import type { PlanRow, RunRow } from './tables/index.js';

export function budgetOf(plan: PlanRow, tenant: TenantConfig): Budget {
  return narrowed(tenant.budget, plan.budget);
}

/** Which ceilings the revision would pass. The budget spans all runs, and never stands in the way of an undo. */
export function expectedOverrun(plan: PlanRow, { review }: Outline, tenant: TenantConfig): string | undefined {
  return review && overrun(budgetOf(plan, tenant), plan.spent, review.spend);
}

/** What the gate needs to know. Undefined while questions are open. */
export function reviewOf(plan: PlanRow, outline: Outline, tenant: TenantConfig): Review | undefined {
  if (!outline.review) return undefined;
  const { digest, policy_hash, verdict } = outline.review;
  return {
    digest,
    policy_hash,
    verdict,
    problems: outline.problems,
    overrun: budgetOf(plan, tenant).policy === 'block' ? expectedOverrun(plan, outline, tenant) : undefined,
    banned: tenant.policy.self_approval ? [] : plan.editors,
    requiresOutsideVerdict: tenant.policy.require_policy_headers,
  };
}

/** Records what the budget says of a new revision, and starts its run if policy needs no person for it. */
export async function enterReview(change: PlanChange, outline: Outline): Promise<void> {
  const { plan, context } = change;
  const review = reviewOf(plan, outline, context.tenant);
  if (!review) return;
  const { policy = 'block', ...ceilings } = budgetOf(plan, context.tenant);
  if (Object.keys(ceilings).length > 0) {
    const passed = expectedOverrun(plan, outline, context.tenant);
    const chosen = passed ? policy : 'allow';
    const reason = passed ?? `the estimate fits the budget of ${JSON.stringify(ceilings)}`;
    change.decide({
      kind: 'budget',
      subject: 'estimate',
      chosen,
      reason,
      alternatives: ['allow', policy].filter((other) => other !== chosen),
    });
  }
  if (!isAutoApproved(review)) return;
  plan.approvals = [{ subject: POLICY_ACTOR, at: change.now.toISOString(), groups: [], made_by: [] }];
  change.record(
    'approval.given',
    { digest: review.digest, revision: plan.revision, automatic: true, reasons: review.verdict.reasons },
    POLICY_ACTOR,
  );
  await beginRun(change);
}

/** What today's policy has against going on with a run that an earlier policy let start. It can only refuse. */
export async function objectionTo(
  sql: EntityManager,
  plan: PlanRow,
  run: RunRow,
  { policy }: TenantConfig,
): Promise<string | undefined> {
  if (policyHash(policy) === run.policy_hash) return undefined;
  const { manifest } = await readRevision(sql, plan.id, run.revision, 'manifest');
  const verdict = manifest && judge(policy, manifest, plan);
  if (!verdict || verdict.outcome === 'auto_approve') return undefined;
  if (verdict.outcome === 'deny') return `today's policy denies this plan: ${verdict.reasons.join('; ')}`;
  const counts = ({ subject, made_by }: RunRow['approvals'][number]): boolean =>
    subject !== POLICY_ACTOR &&
    (policy.self_approval || ![subject, ...made_by].some((name) => plan.editors.includes(name)));
  if (isOpen(verdict, run.approvals.filter(counts))) return undefined;
  return "today's policy asks for approvals that this run does not have; amend the plan to ask for them";
}
