import { z } from 'zod';
import { escapeMarkers } from '../domain/expressions/markers.js';
import { closed } from '../domain/faults.js';
import { JsonValue } from '../domain/json-shapes.js';
import { hasRole, type Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import { sealFields } from '../domain/run/mask.js';
import { NO_TRIES, type Move } from '../domain/run/one-step.js';
import { HELD, QUESTIONING, STEP_STATUS } from '../domain/run/states.js';
import { decisionsAbout, makesNoFurtherCall, Resolution } from '../plans/allowed.js';
import type { Plans } from '../plans/plans.js';
import { readTask } from '../plans/results.js';
import { RunLedger } from '../plans/run-ledger.js';
import { Reason } from '../platform/http/reason.js';
import { answerQuestion } from './answer-question.js';
import { assertStillAllowed } from './run-control.js';
import { agreed } from './votes.js';

export const ResolveRequest = closed({
  action: Resolution,
  output: JsonValue.optional().describe(
    "For mark_done: the step's result, which later steps and its undo read. For continue: the input that a server asked for",
  ),
  reason: Reason.optional(),
  attempts: z.int().optional().describe("Refuse the request if the step's `attempts` is another number by now"),
  question_hash: z.string().optional().describe("Refuse the request if the step's `question.hash` is another by now"),
}).refine(({ action, output }) => output === undefined || action === 'mark_done' || action === 'continue', {
  error: 'only mark_done and continue take one',
  path: ['output'],
});
export type ResolveRequest = z.infer<typeof ResolveRequest>;

const STATE_AFTER: Record<Exclude<ResolveRequest['action'], 'continue'>, Move['state']> = {
  retry: 'ready',
  skip: 'skipped',
  mark_done: 'completed',
  fail: 'failed',
};

/** A person's decision about a step that waits for one. */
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
      const role = QUESTIONING.includes(task.state) ? 'approver' : 'operator';
      if (!hasRole(actor, role))
        throw new Refusal('forbidden', `A step that is ${STEP_STATUS[task.state]} is resolved by an ${role}.`);
      if (role === 'approver') return answerQuestion(change, run, task, actor, request);
      const actions = decisionsAbout(task);
      if (action === 'continue' || !actions.includes(action))
        throw new Refusal(
          'invalid_state',
          `The step is ${STEP_STATUS[task.state]}. Use one of: ${actions.join(', ')}.`,
        );
      const isEnding = makesNoFurtherCall(run);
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
      const people = await agreed(change, run, task, actor, { action, payload, reason });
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
}
