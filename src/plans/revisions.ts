import type { EntityManager } from 'typeorm';
import { same } from '../domain/digest.js';
import type { Draft, Outline } from '../domain/draft.js';
import { durationMs } from '../domain/duration.js';
import { own } from '../domain/json.js';
import { SYSTEM_PREFIX } from '../domain/principal.js';
import { toolsOfDraft } from '../domain/tool-dependents.js';
import { insertRows } from '../platform/rows.js';
import type { PlanChange } from './plan-change.js';
import { AnswerRow, ModuleRow, RevisionRow, ToolBindingRow } from './tables/index.js';

/** Only the columns asked for: a manifest may be 16 MiB. */
export async function readRevision<Key extends keyof RevisionRow>(
  sql: EntityManager,
  planId: string,
  number: number,
  ...columns: Key[]
): Promise<Pick<RevisionRow, Key>> {
  const [row] = await sql.query<Pick<RevisionRow, Key>[]>(
    `SELECT ${columns.join()} FROM project_plan_revisions WHERE plan_id = $1 AND number = $2`,
    [planId, number],
  );
  if (!row) throw new Error(`plan ${planId} has no revision ${number}`);
  return row;
}

/** Makes the draft the plan's next revision. Approvals belong to one revision, so those given are void. */
export async function revise(change: PlanChange, { basis, outline, manifest }: Draft, reason?: string): Promise<void> {
  const { plan, sql, now, context } = change;
  const previous = plan.revision > 0 ? (await readRevision(sql, plan.id, plan.revision, 'outline')).outline : undefined;
  const voided = plan.approvals.map(({ subject }) => subject);
  plan.revision = ++plan.last_revision;
  plan.digest = outline.review?.digest ?? null;
  plan.objective = outline.objective;
  plan.capsule = basis.capsule?.id ?? null;
  plan.readers = basis.capsule?.access?.read ?? null;
  plan.tools = toolsOfDraft({ basis, outline, manifest });
  plan.approvals = [];
  plan.revised_at = now;
  if (!plan.hold) plan.expires_at = new Date(now.getTime() + durationMs(context.tenant.policy.expires_after));
  if (basis.capsule) plan.routed_at ??= now;
  if (!context.actor.startsWith(SYSTEM_PREFIX)) plan.editors = [...new Set([...plan.editors, context.actor])];
  change.moveTo(outline.review ? 'review' : 'intake');

  const { part } = change;
  const revision = { ...part, number: plan.revision, author: context.actor, created_at: now, digest: plan.digest };
  await insertRows(sql, RevisionRow, [{ ...revision, basis, outline, manifest }]);
  const run = plan.run + 1;
  if (previous) await sql.delete(ModuleRow, { plan_id: plan.id, run });
  await insertRows(
    sql,
    ModuleRow,
    outline.modules.map(({ id, status }) => ({ ...part, run, id, status })),
  );
  await project(change, outline);

  const questions = new Set([...Object.keys(previous?.answers ?? {}), ...Object.keys(outline.answers)]);
  change.record(previous ? 'plan.revised' : 'plan.created', {
    revision: plan.revision,
    action: basis.action,
    status: plan.status,
    capsule: plan.capsule,
    digest: plan.digest,
    changed_answers: [...questions].filter((id) => !same(own(previous?.answers, id), own(outline.answers, id))),
    voided_approvals: voided,
    reason,
  });
  for (const decision of outline.decisions) {
    if (!previous?.decisions.some((earlier) => same(earlier, decision))) change.decide(decision);
  }
}

/** Ends a plan that was never approved. One that has run returns to its last approved revision and its status. */
export async function withdraw(
  change: PlanChange,
  status: 'rejected' | 'cancelled' | 'expired',
  reason?: string,
): Promise<void> {
  const { plan, sql } = change;
  const withdrawn = { revision: plan.revision, digest: plan.digest, reason };
  plan.expires_at = null;
  if (plan.run === 0) {
    change.moveTo(status);
    plan.completed_at = change.now;
    await sql.query("UPDATE project_plan_modules SET status = 'cancelled' WHERE plan_id = $1 AND status <> 'skipped'", [
      plan.id,
    ]);
  } else {
    const run = await change.run();
    const { outline, basis } = await readRevision(sql, plan.id, run.revision, 'outline', 'basis');
    change.moveTo(run.outcome ?? 'failed');
    Object.assign(plan, {
      revision: run.revision,
      digest: run.digest,
      approvals: run.approvals,
      objective: outline.objective,
    });
    plan.readers = basis.capsule?.access?.read ?? null;
    await sql.delete(ModuleRow, { plan_id: plan.id, run: plan.run + 1 });
    await project(change, outline);
  }
  change.record(`plan.${status}`, { ...withdrawn, status: plan.status, revision_in_force: plan.revision });
}

async function project({ sql, plan, part }: PlanChange, { answers, tool_suggestions }: Outline): Promise<void> {
  if (plan.last_revision > 1) {
    await sql.delete(AnswerRow, { plan_id: plan.id });
    await sql.delete(ToolBindingRow, { plan_id: plan.id });
  }
  const rows = Object.entries(answers).map(([question_id, answer], position) => ({
    ...part,
    question_id,
    position,
    ...answer,
  }));
  await insertRows(sql, AnswerRow, rows);
  await insertRows(
    sql,
    ToolBindingRow,
    tool_suggestions.map((suggestion) => ({ ...part, ...suggestion })),
  );
}
