import { digestOf } from '../domain/digest.js';
import { isOpen, selfApproval, type Approval, type Review } from '../domain/gate/gate.js';
import type { Json } from '../domain/json.js';
import type { Principal } from '../domain/principal.js';
import type { EventData, PlanChange } from '../plans/plan-change.js';
import { reviewOf } from '../plans/review.js';
import { readRevision } from '../plans/revisions.js';
import { precedesWrite } from '../plans/schedule.js';
import { TaskRow, type RunRow } from '../plans/tables/index.js';
import { updateRow } from '../platform/rows.js';

type Votes = Record<string, Approval[]>;

/**
 * Skipping a step, making up its result or answering its server changes what a write does. That takes as many people
 * as the approval did, under its groups and its ban on self-approval. Returns them once they agree.
 */
export async function agreed(
  change: PlanChange,
  run: RunRow,
  task: TaskRow,
  actor: Principal,
  { action, payload, reason }: { action: string; payload: Json; reason?: string },
): Promise<string[] | undefined> {
  const { subject } = actor;
  if (action === 'retry' || action === 'fail') return [subject];
  const review = await quorumOf(change, run);
  if (!review) return [subject];
  const steersWrite =
    (action === 'continue' && task.step?.effect !== 'read') ||
    (await precedesWrite(change, run, task.id)) ||
    (action === 'mark_done' && (await mayBeRolledBack(change, run, task)));
  if (!steersWrite) return [subject];
  const { people, votes, tally } = cast(change, review, actor, task.votes, digestOf([action, payload]));
  if (people) return people;

  await updateRow(change.sql, TaskRow, task, { votes });
  const asked = { step_id: task.id, run: run.number, action, reason, result_hash: digestOf(payload) };
  change.record('step.resolution_proposed', { ...asked, ...tally });
  return undefined;
}

/** What the run's approval took. Undefined where it took no person. */
export async function quorumOf({ sql, plan, context }: PlanChange, run: RunRow): Promise<Review | undefined> {
  const { outline } = await readRevision(sql, run.plan_id, run.revision, 'outline');
  const review = reviewOf(plan, outline, context.tenant);
  return review?.verdict.outcome === 'auto_approve' ? undefined : review;
}

/** Moves this person's vote to `proposal`. `people` is there once enough of them agree. */
export function cast(
  { now }: PlanChange,
  { banned, verdict }: Review,
  actor: Principal,
  earlier: Votes | null | undefined,
  proposal: string,
): { people?: string[]; votes: Votes; tally: EventData } {
  const refusal = selfApproval(banned, actor);
  if (refusal) throw refusal;
  const { subject } = actor;
  const vote: Approval = { subject, at: now.toISOString(), groups: [...actor.groups], made_by: [...actor.made_by] };
  const others = (given: Approval[] = []): Approval[] => given.filter((each) => each.subject !== subject);
  const given = [...others(earlier?.[proposal]), vote];
  return {
    people: isOpen(verdict, given) ? given.map((each) => each.subject) : undefined,
    votes: {
      ...Object.fromEntries(Object.entries(earlier ?? {}).map(([key, each]) => [key, others(each)])),
      [proposal]: given,
    },
    tally: { given: given.length, required: verdict.required, groups: verdict.groups },
  };
}

/** Its undo call is a later write too, where a rollback would make it with no further approval. */
async function mayBeRolledBack({ sql }: PlanChange, run: RunRow, { step }: TaskRow): Promise<boolean> {
  if (!step?.undo || run.state === 'finished') return false;
  if (run.goal !== 'complete') return run.goal === 'undo';
  const { manifest } = await readRevision(sql, run.plan_id, run.revision, 'manifest');
  return manifest?.steps.some(({ on_failure, keeps }) => on_failure === 'undo' && !keeps) ?? false;
}
