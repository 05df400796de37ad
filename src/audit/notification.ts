import type { EntityManager } from 'typeorm';
import type { PlanEvent } from '../domain/chain.js';
import type { Json } from '../domain/json.js';
import { POLICY_ACTOR } from '../domain/principal.js';
import { pageOfPlan } from '../plans/page-of-plan.js';
import { readRevision } from '../plans/revisions.js';
import { RunRow } from '../plans/tables/index.js';
import type { NotificationType } from '../platform/config/webhook.js';

/** The events that each notification is made from. */
export const CAUSES: Record<NotificationType, readonly string[]> = {
  'plan.awaiting_approval': ['plan.created', 'plan.revised'],
  'plan.needs_attention': ['run.paused'],
  'step.waiting': ['step.waiting'],
  'plan.ended': ['run.finished', 'plan.rejected', 'plan.cancelled', 'plan.expired'],
};

type Details = Record<string, Json | undefined>;

export interface Notification {
  type: NotificationType;
  timestamp: string;
  data: Details;
}

/** Made from the record alone, so a retry says the same. It holds nothing that a requester wrote. */
export async function notificationOf(
  sql: EntityManager,
  event: PlanEvent,
  { tenant, publicUrl }: { tenant: string; publicUrl: string },
): Promise<Notification | undefined> {
  const { plan_id, trace_id, seq, at } = event;
  const type = (Object.keys(CAUSES) as NotificationType[]).find((each) => CAUSES[each].includes(event.type));
  const details = type === 'plan.awaiting_approval' ? await approvalWanted(sql, event) : aboutRun(event, type);
  if (!type || !details) return undefined;
  const url = pageOfPlan(publicUrl, plan_id);
  return { type, timestamp: at, data: { plan_id, tenant, trace_id, seq, cause: event.type, ...details, url } };
}

function aboutRun({ data: { run, status, step_id, kind } }: PlanEvent, type?: NotificationType): Details {
  if (type === 'step.waiting') return { status: 'waiting', run, step_id, kind };
  return { status: type === 'plan.needs_attention' ? 'needs_attention' : status, run };
}

/** Undefined for a revision that waits for nobody: it has open questions, or policy has denied or approved it. */
async function approvalWanted(sql: EntityManager, { plan_id, data }: PlanEvent): Promise<Details | undefined> {
  const revision = Number(data.revision);
  const { review } = (await readRevision(sql, plan_id, revision, 'outline')).outline;
  if (!review || review.verdict.outcome === 'deny') return undefined;
  const run = await sql.findOneBy(RunRow, { plan_id, revision });
  if (run?.approvals.some(({ subject }) => subject === POLICY_ACTOR)) return undefined;
  const { required, groups } = review.verdict;
  const { capsule, action } = data;
  return { status: 'review', capsule, action, revision, digest: review.digest, required: required || 1, groups };
}
