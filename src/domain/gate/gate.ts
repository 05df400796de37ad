import { z } from 'zod';
import type { Notice } from '../manifest/manifest.js';
import type { Principal } from '../principal.js';
import { Refusal } from '../refusal.js';
import type { Verdict } from './policy.js';

export const Approval = z.object({
  subject: z.string(),
  at: z.string(),
  groups: z.array(z.string()),
  made_by: z.array(z.string()),
  comment: z.string().optional(),
});
export type Approval = z.infer<typeof Approval>;

/** An outside policy engine's word. It can only refuse. */
export interface OutsideVerdict {
  decision?: string;
  policy_hash?: string;
  score?: string;
}

/** All that the gate knows of a revision in review. */
export interface Review {
  digest: string;
  policy_hash: string;
  verdict: Verdict;
  problems: readonly Notice[];
  /** Set where the budget blocks it. */
  overrun?: string;
  /** Whoever made or edited the plan, if policy bans them from approving it. */
  banned: readonly string[];
  requiresOutsideVerdict: boolean;
}

/** Why no approval can start this revision, if that is so. */
export function obstacle({ problems, verdict, overrun }: Review): Refusal | undefined {
  if (verdict.outcome === 'deny')
    return new Refusal('policy_denied', `Policy denies this plan: ${verdict.reasons.join('; ')}`);
  if (problems.length > 0) {
    return Refusal.ofFields(
      'not_ready',
      problems.map(({ message }) => ({ field: '', message })),
    );
  }
  return overrun
    ? new Refusal('budget_exceeded', `${overrun}. Make the plan smaller, or have the budget raised.`)
    : undefined;
}

/** Why this approval is not taken, if it is not. */
export function refusalOf(
  review: Review,
  approver: Principal,
  digest: string,
  outside: OutsideVerdict,
): Refusal | undefined {
  if (digest !== review.digest) {
    return new Refusal(
      'stale_digest',
      'The plan has changed since that digest. Read its preview again, and approve the new digest.',
    );
  }
  if (review.requiresOutsideVerdict && (outside.decision === undefined || outside.policy_hash === undefined)) {
    return new Refusal(
      'policy_denied',
      'Policy requires the X-Policy-Decision and X-Constitution-Hash headers on an approval.',
    );
  }
  if (outside.decision !== undefined && outside.decision.trim().toLowerCase() !== 'allow') {
    return new Refusal('policy_denied', 'X-Policy-Decision is not "allow".');
  }
  if (outside.policy_hash !== undefined && outside.policy_hash.trim() !== review.policy_hash) {
    return new Refusal('stale_policy', `X-Constitution-Hash is not this plan's policy_hash, ${review.policy_hash}.`);
  }
  return selfApproval(review.banned, approver) ?? obstacle(review);
}

export function selfApproval(banned: readonly string[], approver: Principal): Refusal | undefined {
  const editor = [approver.subject, ...approver.made_by].find((subject) => banned.includes(subject));
  if (editor === undefined) return undefined;
  const who = editor === approver.subject ? 'You' : `${editor}, who made your key,`;
  return new Refusal('self_approval', `${who} made or edited this plan, so someone else must approve it.`);
}

export function isAutoApproved(review: Review): boolean {
  return review.verdict.outcome === 'auto_approve' && !review.requiresOutsideVerdict && !obstacle(review);
}

/** Approvals count by subject. */
export function isOpen({ outcome, required, groups }: Verdict, given: readonly Approval[]): boolean {
  const people = (approvals: readonly Approval[]): number => new Set(approvals.map(({ subject }) => subject)).size;
  const hasEnough = ({ group, approvals }: Verdict['groups'][number]): boolean =>
    people(given.filter((approval) => approval.groups.includes(group))) >= approvals;
  return outcome !== 'deny' && people(given) >= Math.max(required, 1) && groups.every(hasEnough);
}
