import type { EntityManager } from 'typeorm';
import { holds, settle, type Results } from '../domain/expressions/late-values.js';
import { ExpressionError } from '../domain/expressions/meter.js';
import { callHash, givenBy, type Given } from '../domain/manifest/effects.js';
import type { ManifestStep } from '../domain/manifest/manifest.js';
import { readRun, readTask, resultsFor, type StepKey } from '../plans/results.js';
import { PlanRow, type RunRow, type TaskRow } from '../plans/tables/index.js';
import type { Secrets } from '../plans/vault.js';
import type { Logger } from '../platform/log.js';
import { usualColumns } from '../platform/rows.js';

/** A step's row, with its run and plan, read with no lock. Whatever is decided from it is checked again under one. */
export interface Situation {
  task: TaskRow;
  step: ManifestStep;
  run: RunRow;
  plan: PlanRow;
  /** The database's clock. */
  now: Date;
  /** The step that freed this one, if this process has just recorded its result. */
  after?: TaskRow;
}

export async function readSituation(sql: EntityManager, key: StepKey): Promise<Situation> {
  const [task, run, [plan]] = await Promise.all([
    readTask(sql, key),
    readRun(sql, key.plan_id, key.run),
    sql.query<(PlanRow & { now: Date })[]>(
      `SELECT ${usualColumns(sql, PlanRow)}, now() FROM project_plans WHERE id = $1`,
      [key.plan_id],
    ),
  ]);
  if (!task?.step || !run || !plan) throw new Error(`run ${key.run} of plan ${key.plan_id} has no step ${key.id}`);
  return { task, step: task.step, run, plan, now: plan.now };
}

export interface Inputs {
  results: Results;
  /** For an undo that is made only if its step has changed: that step. */
  subject?: ManifestStep;
}

/** All that a worker needs to make the step's call. */
export type Prepared = Situation & { inputs: Inputs; secrets: Secrets; log: Logger };

export async function readInputs(sql: EntityManager, { task, step, after }: Situation): Promise<Inputs> {
  const subject = step.only_if_changed ? (await readTask(sql, { ...task, id: step.only_if_changed }))?.step : undefined;
  const { when, fail_when, until, reconcile: look } = step;
  const values = [
    givenBy(step),
    when,
    fail_when,
    until?.when,
    look?.args,
    look?.done_when,
    look?.result,
    subject ? givenBy(subject) : undefined,
    subject?.when,
  ];
  return { results: await resultsFor(sql, task, values, after), subject: subject ?? undefined };
}

export type Intent = { kind: 'skip' } | { kind: 'keep'; effect: string } | ({ kind: 'call'; hash: string } & Given);

/** What the step comes to, now that the results that it reads are known. Throws an `ExpressionError`. */
export function intentOf(step: ManifestStep, { results, subject }: Inputs): Intent {
  if (subject && !makesRoomFor(subject, results)) return { kind: 'skip' };
  if (!holds(step.when ?? true, results)) return { kind: 'skip' };
  const given = settle(givenBy(step), { ...results, omitNulls: true }) as Given;
  const hash = callHash(step.tool, given);
  return step.replaces?.call_hash === hash
    ? { kind: 'keep', effect: step.replaces.effect }
    : { kind: 'call', hash, ...given };
}

/** Whether a conditional step needs its earlier effect taken back. */
function makesRoomFor(subject: ManifestStep, results: Results): boolean {
  try {
    const { kind } = intentOf(subject, { results });
    return kind === 'skip' || (kind === 'call' && !subject.repeatable);
  } catch (error) {
    // The step itself will fail with this, under its own `on_failure`.
    if (error instanceof ExpressionError) return false;
    throw error;
  }
}
