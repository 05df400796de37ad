import { z } from 'zod';
import { obstacle, selfApproval, type Review } from '../domain/gate/gate.js';
import { isConfirm, Notice, type Action } from '../domain/manifest/manifest.js';
import { hasRole, type Principal } from '../domain/principal.js';
import { isStopping } from '../domain/run/outlook.js';
import type { PlanStatus, StepStatus } from '../domain/run/states.js';
import type { PlanRow, RunRow } from './tables/index.js';

export const HAS_RUN: readonly PlanStatus[] = ['completed', 'failed', 'cancelled', 'needs_attention'];

export const Resolution = z.enum(['retry', 'skip', 'mark_done', 'continue', 'fail']);
type Resolution = z.infer<typeof Resolution>;

const PlanAction = z.enum(['intake', 'approve', 'reject', 'cancel', 'resume', 'amend', 'undo']);

export const Allowed = z.object({
  actions: z.array(PlanAction).describe('Each is a POST below the plan'),
  resolutions: z.record(z.string(), z.array(Resolution)).describe('By step, the actions that `resolve` takes from you'),
  approval_refusal: Notice.nullable().describe('In review: why your approval would be refused'),
});
export type Allowed = z.infer<typeof Allowed>;

interface Standing {
  plan: PlanRow;
  run: RunRow | undefined;
  steps: readonly { id: string; tool: string; status: StepStatus; needs_person: boolean }[];
  /** Of a revision in review that follows a run. */
  action: Action | undefined;
  review: Review | undefined;
  /** Whoever may neither approve nor confirm. */
  banned: readonly string[];
}

export function ownsPlan(actor: Principal, { requester }: PlanRow): boolean {
  return actor.subject === requester || hasRole(actor, 'admin');
}

/** What a client should offer this person. It grants nothing: each request is judged again, and can still be refused. */
export function allowedTo(actor: Principal, standing: Standing): Allowed {
  const { plan, run, steps, action, review } = standing;
  const isDraft = plan.status === 'intake' || plan.status === 'review';
  const isEditor = hasRole(actor, 'requester') && ownsPlan(actor, plan);
  const [isApprover, isOperator] = [hasRole(actor, 'approver'), hasRole(actor, 'operator')];
  const isSettled =
    run !== undefined &&
    !(plan.hold && run.state !== 'finished') &&
    HAS_RUN.includes(plan.status) &&
    steps.every(({ status, tool }) =>
      status === 'waiting' ? isConfirm({ tool }) : !['running', 'unknown'].includes(status),
    );
  const refusal = review && ((isApprover ? selfApproval(review.banned, actor) : undefined) ?? obstacle(review));
  const hasApproved = plan.approvals.some(({ subject }) => subject === actor.subject);
  const may: Record<z.infer<typeof PlanAction>, boolean> = {
    intake: isEditor && isDraft && action !== 'undo',
    approve: isApprover && review !== undefined && !refusal && !hasApproved,
    reject: isApprover && isDraft,
    cancel: isDraft ? isOperator || isEditor : isOperator && run !== undefined && run.state !== 'finished',
    resume: isOperator && (run?.state === 'interrupted' || Boolean(plan.hold)),
    amend: isEditor && isSettled,
    undo: isOperator && isSettled,
  };
  const held = steps.filter(({ needs_person }) => needs_person);
  return {
    actions: PlanAction.options.filter((name) => may[name]),
    resolutions: Object.fromEntries(held.map((step) => [step.id, resolutionsOf(actor, step, standing)])),
    approval_refusal: refusal ? { code: refusal.code, message: refusal.message } : null,
  };
}

function resolutionsOf(actor: Principal, step: Standing['steps'][number], { run, banned }: Standing): Resolution[] {
  if (step.status === 'waiting') {
    if (!hasRole(actor, 'approver')) return [];
    return selfApproval(banned, actor) ? ['fail'] : ['continue', 'fail'];
  }
  if (!run || !hasRole(actor, 'operator')) return [];
  return decisionsAbout(step).filter((action) => action !== 'retry' || !makesNoFurtherCall(run));
}

/** For a step that failed or is unknown. An operator cannot pass a confirm that no approver has seen. */
export function decisionsAbout(step: { tool: string }): Resolution[] {
  return isConfirm(step) ? ['retry', 'fail'] : ['retry', 'skip', 'mark_done', 'fail'];
}

export function makesNoFurtherCall(run: RunRow): boolean {
  return run.state === 'finished' || isStopping(run.goal);
}
