import { orderOf } from '../domain/manifest/effects.js';
import { earliestStarts, type Manifest } from '../domain/manifest/manifest.js';
import type { Counts } from '../domain/run/outlook.js';
import { insertRows } from '../platform/rows.js';
import { write } from '../platform/transactions.js';
import { holdIfRestored } from './hold.js';
import type { PlanChange } from './plan-change.js';
import { readRevision } from './revisions.js';
import { RunLedger } from './run-ledger.js';
import { newTask, START, storeWaits } from './schedule.js';
import { ModuleRow, TaskRow, type RunRow } from './tables/index.js';

/** Turns the approved manifest into rows, and owes Temporal the signal that starts their workflow. */
export async function beginRun(change: PlanChange): Promise<void> {
  const { plan, sql, now } = change;
  const { manifest } = await readRevision(sql, plan.id, plan.revision, 'manifest');
  if (!manifest || !plan.digest || manifest.run !== plan.run + 1)
    throw new Error(`revision ${plan.revision} cannot be run`);
  change.moveTo('approved');
  Object.assign(plan, { run: manifest.run, approved_at: now, completed_at: null, expires_at: null });

  const run: RunRow = {
    ...change.part,
    number: manifest.run,
    revision: plan.revision,
    digest: plan.digest,
    policy_hash: manifest.policy_hash,
    action: manifest.action,
    approvals: plan.approvals,
    state: 'queued',
    goal: 'complete',
    outcome: null,
    counts: {},
    outputs: manifest.outputs,
    order: orderOf(manifest),
    workflow_id: `launch-${plan.id}-${manifest.run}`,
    wakes: 0,
    wakes_delivered: 0,
    checked_at: now,
    attention_since: null,
    approved_at: now,
    started_at: null,
    finished_at: null,
  };
  await change.addRun(run);
  await storeTasks(change, run, manifest);
  await storeWaits(change, run, { ...manifest, modules: waitingForUndoCalls(manifest) });
  change.record('run.approved', {
    run: run.number,
    revision: run.revision,
    digest: run.digest,
    workflow_id: run.workflow_id,
  });

  const ledger = new RunLedger(change, run);
  const present = manifest.modules.filter(({ skipped }) => !skipped);
  await Promise.all(
    present.map(({ id, depends_on }) => ledger.modules.move(id, depends_on.length > 0 ? 'blocked' : 'approved')),
  );
  if (manifest.action === 'undo') {
    // Each module stands as the last run left it, until it is taken back.
    const before = await sql.findBy(ModuleRow, { plan_id: plan.id, run: run.number - 1 });
    for (const { id, status } of before) await ledger.modules.move(id, status);
  }
  await ledger.release(START);
  if (await holdIfRestored(change, run)) await ledger.conclude();
  run.wakes++;
}

/** A module is not complete while something of its own is still to be taken back. */
function waitingForUndoCalls({ modules, steps }: Manifest): Manifest['modules'] {
  const waits = new Map(modules.map(({ id, depends_on }) => [id, [...depends_on]]));
  for (const { id, module, undoes } of steps) if (undoes) waits.get(module)?.push(id);
  return modules.map((module) => ({ ...module, depends_on: waits.get(module.id) ?? [] }));
}

async function storeTasks(change: PlanChange, run: RunRow, manifest: Manifest): Promise<void> {
  const { sql, plan, now } = change;
  const { steps, skipped, changes } = manifest;
  const starts = earliestStarts(manifest);
  const tasks: TaskRow[] = [
    ...steps.map((step, position): TaskRow => {
      const task = { ...newTask(change, run, position, step), step };
      if (step.keeps) return { ...task, state: 'completed', effect_id: step.keeps };
      // Every module waits for the undo calls that make room, so those wait for no module's time.
      const start = new Date((step.undoes && !step.only_if_changed ? undefined : starts.get(step.module)) ?? 0);
      return start > now ? { ...task, not_before: start, waits_for: 'time' } : task;
    }),
    ...skipped.map((step, index): TaskRow => {
      const group = step.id.split('.', 2).join('.');
      return { ...newTask(change, run, steps.length + index, { ...step, group }), state: 'skipped' };
    }),
  ];
  await insertRows(sql, TaskRow, tasks);
  run.counts = tasks.reduce<Counts>((counts, { state }) => ({ ...counts, [state]: (counts[state] ?? 0) + 1 }), {});
  if (run.number === 1) return;

  // A lookup for each row. As a join, Postgres might compare every kept step with every effect.
  await write(
    sql,
    `UPDATE project_plan_tasks kept SET (result, result_bytes, audit_id, call_audit_id, question, finished_at) = (
       SELECT result, result_bytes, audit_id, call_audit_id, question, finished_at FROM project_plan_tasks
       WHERE plan_id = $1 AND effect_id = kept.effect_id AND standing IS NOT NULL)
     WHERE plan_id = $1 AND run = $2 AND effect_id IS NOT NULL`,
    [plan.id, run.number],
  );
  // What no step of this run keeps, replaces or undoes is no longer part of the plan. What it keeps is so again.
  const spokenFor = [...changes.undo, ...steps.flatMap(({ keeps, replaces }) => keeps ?? replaces?.effect ?? [])];
  await write(
    sql,
    `UPDATE project_plan_tasks SET standing = CASE standing WHEN 'live' THEN 'left' ELSE 'live' END
     WHERE plan_id = $1 AND CASE standing
       WHEN 'live' THEN effect_id NOT IN (SELECT unnest($2::text[]))
       WHEN 'left' THEN effect_id IN (SELECT unnest($3::text[])) END`,
    [plan.id, spokenFor, steps.flatMap(({ keeps }) => keeps ?? [])],
  );
}
