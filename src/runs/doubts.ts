import { z } from 'zod';
import { escapeMarkers } from '../domain/expressions/markers.js';
import { closed } from '../domain/faults.js';
import { JsonValue } from '../domain/json-shapes.js';
import type { Json } from '../domain/json.js';
import { LIMITS } from '../domain/limits.js';
import { isConfirm, type ManifestStep } from '../domain/manifest/manifest.js';
import { Refusal } from '../domain/refusal.js';
import { sealFields } from '../domain/run/mask.js';
import { NO_TRIES, SEND_WINDOW_MS, type Tries } from '../domain/run/one-step.js';
import { STEP_STATUS } from '../domain/run/states.js';
import type { PlanChange } from '../plans/plan-change.js';
import { RunLedger } from '../plans/run-ledger.js';
import { TaskRow, type RunRow } from '../plans/tables/index.js';
import type { Secrets } from '../plans/vault.js';
import { usualColumns } from '../platform/rows.js';

/** What an operator has found out about a held plan's steps. */
export const FINDINGS = {
  done: z
    .array(
      closed({
        step_id: z.string().describe("A step's id, or that of a for_each for all of its items"),
        output: JsonValue.optional().describe('Its result, which later steps and its undo read'),
      }),
    )
    .max(LIMITS.steps)
    .default([])
    .describe('For a held plan: the steps that have run since the backup. They are not called again'),
  others: z
    .enum(['check', 'not_run', 'done'])
    .default('check')
    .describe(
      'For a held plan: its other unfinished steps. `check`: each counts as a call that got no answer, so it is reconciled or becomes `unknown`, unless it is safe to repeat. `not_run`: they are called. `done`: none that writes is called',
    ),
};
export type Findings = z.infer<z.ZodObject<typeof FINDINGS>>;

type OpenTask = TaskRow & { step: ManifestStep };

export interface Verdict {
  task: OpenTask;
  /** Without this, it is in doubt. `output` is there for a step that was named, and is ready to be stored. */
  done?: { output?: Json };
}

/** What the findings mean for each open step. A step with no verdict goes on as if nothing had happened. */
export async function verdictsOf(
  { sql }: PlanChange,
  run: RunRow,
  { done, others }: Findings,
  secrets: Secrets,
): Promise<Verdict[]> {
  const tasks = await sql.query<TaskRow[]>(
    `SELECT ${usualColumns(sql, TaskRow)} FROM project_plan_tasks WHERE plan_id = $1 AND run = $2 ORDER BY position`,
    [run.plan_id, run.number],
  );
  const names = new Set(tasks.flatMap(({ id, name }) => [id, name]));
  const strays = done.flatMap(({ step_id }, at) =>
    names.has(step_id) ? [] : { field: `done.${at}.step_id`, message: `the run has no step "${step_id}"` },
  );
  if (strays.length > 0) throw Refusal.ofFields('invalid_selection', strays);

  const named = new Map(done.map((each) => [each.step_id, each]));
  return tasks.filter(isOpen).flatMap((task): Verdict | [] => {
    const said = named.get(task.id) ?? named.get(task.name);
    // Reading again does no harm, and gives later steps a true result.
    if (task.step.effect === 'read' && said?.output === undefined) return [];
    if (!said) return others === 'not_run' ? [] : { task, done: others === 'done' ? {} : undefined };
    const sealed = sealFields(escapeMarkers(said.output ?? {}), task.step.sensitive ?? [], secrets.seal);
    return { task, done: { output: secrets.mask().value(sealed) } };
  });
}

/** A confirm is put to an approver again, whatever an operator says. */
function isOpen(task: TaskRow): task is OpenTask {
  const states = ['blocked', 'ready', 'running', 'asking', 'checking', 'unknown', 'paused'];
  return task.step !== null && !isConfirm(task.step) && states.includes(task.state);
}

/**
 * A step that has not begun keeps its verdict until its turn comes, so that results are recorded in their order.
 * `auditId` changes its row, which a worker that read it before the hold can therefore not claim.
 */
export async function applyVerdicts(
  change: PlanChange,
  run: RunRow,
  verdicts: readonly Verdict[],
  { by, auditId, heldSince }: { by: string[]; auditId: string; heldSince: string },
): Promise<void> {
  for (const { task, done } of verdicts) {
    const landsBy = Date.parse(heldSince) + SEND_WINDOW_MS + task.step.timeout_ms;
    const wasDone = done && { by, output: done.output === undefined ? undefined : JSON.stringify(done.output) };
    task.tries = { ...task.tries, inDoubt: true, landsBy, ...(wasDone && { wasDone }) } satisfies Tries;
  }
  await change.sql.query(
    `UPDATE project_plan_tasks task SET tries = given.tries, audit_id = CASE WHEN state = 'ready' THEN $5::uuid ELSE audit_id END
     FROM unnest($3::text[], $4::json[]) AS given(id, tries) WHERE plan_id = $1 AND run = $2 AND task.id = given.id`,
    [
      run.plan_id,
      run.number,
      verdicts.map(({ task }) => task.id),
      verdicts.map(({ task }) => JSON.stringify(task.tries)),
      auditId,
    ],
  );

  const ledger = new RunLedger(change, run);
  for (const { task, done } of verdicts) {
    if (task.state === 'blocked' || task.state === 'ready') continue;
    const event = { action: 'mark_done', was: STEP_STATUS[task.state], by };
    const details = { type: 'step.resolved', event, payload: done?.output ?? {}, row: { claim: null } };
    if (done) await ledger.move(task, { state: 'completed', tries: NO_TRIES }, details);
    // Someone may have retried it since.
    else if (task.state === 'paused' && !task.step.repeatable)
      await ledger.move(task, { state: 'ready', tries: task.tries }, { row: { claim: null } });
  }
}
