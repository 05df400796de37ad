import { z } from 'zod';
import { digestOf } from '../domain/digest.js';
import { escapeMarkers } from '../domain/expressions/markers.js';
import { closed } from '../domain/faults.js';
import { isOpen, type Approval } from '../domain/gate/gate.js';
import { JsonValue, type Json } from '../domain/json.js';
import type { Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import { sealFields } from '../domain/run/mask.js';
import { NO_TRIES } from '../domain/run/one-step.js';
import { isStopping } from '../domain/run/outlook.js';
import { HELD, STEP_STATUS, type StepState } from '../domain/run/states.js';
import type { PlanChange } from '../plans/plan-change.js';
import type { Plans } from '../plans/plans.js';
import { readTask } from '../plans/results.js';
import { readRevision } from '../plans/revisions.js';
import { RunLedger } from '../plans/run-ledger.js';
import { precedesWrite } from '../plans/schedule.js';
import { TaskRow, type RunRow } from '../plans/tables/index.js';
import { Reason } from '../platform/http/reason.js';
import { updateRow } from '../platform/rows.js';
import { assertStillAllowed } from './run-control.js';

export const ResolveRequest = closed({
  action: z.enum(['retry', 'skip', 'mark_done', 'fail']),
  output: JsonValue.optional().describe("For mark_done: the step's result, which later steps and its undo read"),
  reason: Reason.optional(),
  attempts: z.int().optional().describe("Refuse the request if the step's `attempts` is another number by now"),
}).refine(({ action, output }) => output === undefined || action === 'mark_done', {
  error: 'only mark_done takes one',
  path: ['output'],
});
export type ResolveRequest = z.infer<typeof ResolveRequest>;

const STATE_AFTER: Record<ResolveRequest['action'], StepState> = {
  retry: 'ready',
  skip: 'skipped',
  mark_done: 'completed',
  fail: 'failed',
};

/** A person's decision about a step that failed, or whose outcome is unknown. */
export class Resolver {
  constructor(private readonly plans: Plans) {}

  resolve(actor: Principal, id: string, stepId: string, request: ResolveRequest): Promise<void> {
    return this.plans.change(actor, id, async (change) => {
      const { plan, sql, context } = change;
      const { action } = request;
      const task = await readTask(sql, { plan_id: plan.id, run: plan.run, id: stepId });
      if (!task)
        throw new Refusal(plan.run > 0 ? 'not_found' : 'invalid_state', "The plan's latest run has no such step.");
      if (!HELD.includes(task.state)) {
        throw new Refusal(
          'invalid_state',
          `The step is ${STEP_STATUS[task.state]}, and waits for no decision. Read the plan again.`,
        );
      }
      if (request.attempts !== undefined && request.attempts !== task.attempts) {
        throw new Refusal('invalid_state', `The step is at attempt ${task.attempts}. Read the plan, and decide again.`);
      }
      const run = await change.run();
      const isEnding = run.state === 'finished' || isStopping(run.goal);
      if (action === 'retry' && isEnding) {
        throw new Refusal(
          'invalid_state',
          'The run makes no further call. Say how the step ended (mark_done, skip or fail), then amend the plan.',
        );
      }
      if (action !== 'fail' && !isEnding) await assertStillAllowed(change, run);

      const secrets = await context.vault.secretsOf(sql, plan);
      const sealed = sealFields(escapeMarkers(request.output ?? {}), task.step?.sensitive ?? [], secrets.seal);
      const payload = secrets.mask().value(sealed);
      const reason = request.reason && secrets.mask().text(request.reason);
      const people = await this.agreed(change, run, task, actor, action, payload, reason);
      if (!people) return;

      await change.keep(secrets);
      const ledger = new RunLedger(change, run);
      await ledger.move(
        task,
        { state: STATE_AFTER[action], tries: NO_TRIES },
        {
          payload,
          type: 'step.resolved',
          event: { action, reason, was: STEP_STATUS[task.state], by: people },
          row: { claim: null, ...(action === 'retry' && { error: null }) },
        },
      );
      await ledger.conclude();
      if (run.state !== 'finished' || run.finished_at === change.now) run.wakes++;
    });
  }

  /**
   * Skipping a step, or making up its result, changes what a later write does. That takes as many people as the
   * approval did. Returns them once they agree.
   */
  private async agreed(
    change: PlanChange,
    run: RunRow,
    task: TaskRow,
    actor: Principal,
    action: ResolveRequest['action'],
    payload: Json,
    reason?: string,
  ): Promise<string[] | undefined> {
    const { subject } = actor;
    if (action === 'retry' || action === 'fail') return [subject];
    const { review } = (await readRevision(change.sql, run.plan_id, run.revision, 'outline')).outline;
    if (!review || review.verdict.required <= 1) return [subject];
    const steersWrite =
      (await precedesWrite(change, run, task.id)) ||
      (action === 'mark_done' && (await mayBeRolledBack(change, run, task)));
    if (!steersWrite) return [subject];

    const proposal = digestOf([action, payload]);
    const vote: Approval = {
      subject,
      at: change.now.toISOString(),
      groups: [...actor.groups],
      made_by: [...actor.made_by],
    };
    const others = (given: Approval[] = []): Approval[] => given.filter((each) => each.subject !== subject);
    const given = [...others(task.votes?.[proposal]), vote];
    if (isOpen({ ...review.verdict, groups: [] }, given)) return given.map((each) => each.subject);

    const votes = {
      ...Object.fromEntries(Object.entries(task.votes ?? {}).map(([key, each]) => [key, others(each)])),
      [proposal]: given,
    };
    await updateRow(change.sql, TaskRow, task, { votes });
    const asked = { step_id: task.id, run: run.number, action, reason, result_hash: digestOf(payload) };
    change.record('step.resolution_proposed', { ...asked, given: given.length, required: review.verdict.required });
    return undefined;
  }
}

/** Its undo call is a later write too, where a rollback would make it with no further approval. */
async function mayBeRolledBack({ sql }: PlanChange, run: RunRow, { step }: TaskRow): Promise<boolean> {
  if (!step?.undo || run.state === 'finished') return false;
  if (run.goal !== 'complete') return run.goal === 'undo';
  const { manifest } = await readRevision(sql, run.plan_id, run.revision, 'manifest');
  return manifest?.steps.some(({ on_failure, keeps }) => on_failure === 'undo' && !keeps) ?? false;
}
