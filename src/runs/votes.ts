import { digestOf } from '../domain/digest.js';
import { isOpen, selfApproval, type Approval } from '../domain/gate/gate.js';
import type { Json } from '../domain/json.js';
import type { Principal } from '../domain/principal.js';
import type { PlanChange } from '../plans/plan-change.js';
import { reviewOf } from '../plans/review.js';
import { readRevision } from '../plans/revisions.js';
import { precedesWrite } from '../plans/schedule.js';
import { TaskRow, type RunRow } from '../plans/tables/index.js';
import { updateRow } from '../platform/rows.js';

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
  const { outline } = await readRevision(change.sql, run.plan_id, run.revision, 'outline');
  const review = reviewOf(change.plan, outline, change.context.tenant);
  if (!review || review.verdict.outcome === 'auto_approve') return [subject];
  const steersWrite =
    (action === 'continue' && task.step?.effect !== 'read') ||
    (await precedesWrite(change, run, task.id)) ||
    (action === 'mark_done' && (await mayBeRolledBack(change, run, task)));
  if (!steersWrite) return [subject];
  const refusal = selfApproval(review.banned, actor);
  if (refusal) throw refusal;

  const proposal = digestOf([action, payload]);
  const vote: Approval = {
    subject,
    at: change.now.toISOString(),
    groups: [...actor.groups],
    made_by: [...actor.made_by],
  };
  const others = (given: Approval[] = []): Approval[] => given.filter((each) => each.subject !== subject);
  const given = [...others(task.votes?.[proposal]), vote];
  if (isOpen(review.verdict, given)) return given.map((each) => each.subject);

  const votes = {
    ...Object.fromEntries(Object.entries(task.votes ?? {}).map(([key, each]) => [key, others(each)])),
    [proposal]: given,
  };
  await updateRow(change.sql, TaskRow, task, { votes });
  const asked = { step_id: task.id, run: run.number, action, reason, result_hash: digestOf(payload) };
  const { required, groups } = review.verdict;
  change.record('step.resolution_proposed', { ...asked, given: given.length, required, groups });
  return undefined;
}

/** Its undo call is a later write too, where a rollback would make it with no further approval. */
async function mayBeRolledBack({ sql }: PlanChange, run: RunRow, { step }: TaskRow): Promise<boolean> {
  if (!step?.undo || run.state === 'finished') return false;
  if (run.goal !== 'complete') return run.goal === 'undo';
  const { manifest } = await readRevision(sql, run.plan_id, run.revision, 'manifest');
  return manifest?.steps.some(({ on_failure, keeps }) => on_failure === 'undo' && !keeps) ?? false;
}
