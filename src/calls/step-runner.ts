import { setMaxListeners } from 'node:events';
import { digestOf } from '../domain/digest.js';
import { ExpressionError } from '../domain/expressions/meter.js';
import { isConfirm } from '../domain/manifest/manifest.js';
import type { Report } from '../domain/run/messages.js';
import { isStopping } from '../domain/run/outlook.js';
import { confirmation } from '../domain/run/question.js';
import { DISPATCHED, IN_CALL } from '../domain/run/states.js';
import type { Plans } from '../plans/plans.js';
import { reportOf, waitOf } from '../plans/report.js';
import { noticeWorkflowAhead } from '../plans/restores.js';
import type { StepKey } from '../plans/results.js';
import { UnknownKey } from '../platform/cipher.js';
import { persist } from '../platform/database.js';
import type { Logger } from '../platform/log.js';
import { afterRestore } from './after-restore.js';
import { CallSender } from './call-sender.js';
import { waitingDetails } from './question-book.js';
import { lookArguments, verdictOfLook } from './reconcile.js';
import { intentOf, readInputs, type Prepared, type Situation } from './situation.js';
import type { StepBook } from './step-book.js';
import type { StepPlaces } from './step-places.js';
import type { ReadyCall, ToolCaller } from './tool-caller.js';
import { waitForSlot } from './wait-for-slot.js';

/** A wait for a rate limit that is longer than this is left to the workflow's timers. */
const SLOT_PATIENCE_MS = 3000;
/** How long the steps of a queue with no worker stand back, so that the run's other steps get their turn. */
const NO_WORKER_BACKOFF_MS = 5000;

const WORKER_IS_GONE = { kind: 'lost', why: 'the worker that made the call has stopped answering' } as const;

type Work = (situation: Situation) => Promise<Report>;

/** "One step". Temporal may ask for a step any number of times; its row decides what happens. */
export class StepRunner {
  private readonly turns = new Map<string, Promise<Report>>();
  private readonly stopping = new AbortController();
  private readonly sender: CallSender;

  constructor(
    private readonly plans: Plans,
    private readonly book: StepBook,
    private readonly caller: ToolCaller,
    private readonly places: StepPlaces,
    private readonly log: Logger,
  ) {
    setMaxListeners(0, this.stopping.signal);
    this.sender = new CallSender(plans, book, this.stopping.signal, log);
  }

  get isStopping(): boolean {
    return this.stopping.signal.aborted;
  }

  /** Does the next thing that the step needs, if that belongs on `queue`, the task queue that it came by. */
  run(key: StepKey, workflowId: string, queue?: string): Promise<Report> {
    return this.takeTurn(key, workflowId, (situation) => {
      const { task, run, plan, now } = situation;
      if ((task.task_queue ?? undefined) !== queue) return Promise.resolve(reportOf(plan, run, [task], now));
      return this.places.run<Report>(
        plan.tenant,
        () => this.advance(situation),
        (waitMs) => this.book.delay(task, 'tenant_limit', waitMs),
      );
    });
  }

  /** Records that no worker of the step's task queue has taken it. */
  noteNoWorker(key: StepKey, workflowId: string): Promise<Report> {
    return this.takeTurn(key, workflowId, ({ task, run }) =>
      task.state === 'checking' && isStopping(run.goal)
        ? this.book.note(task, { kind: 'look_failed', why: `no worker serves the task queue "${task.task_queue}"` })
        : this.book.delay(task, 'worker', NO_WORKER_BACKOFF_MS),
    );
  }

  /** Takes no more steps, and resolves once the calls in flight are recorded. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.allSettled(this.turns.values());
    await this.sender.awaitLateAnswers();
  }

  /** If this process is at the step already, waits for that. */
  private takeTurn(key: StepKey, workflowId: string, work: Work): Promise<Report> {
    const name = JSON.stringify([key.plan_id, key.run, key.id]);
    // The step stays as it is, for another worker.
    if (this.isStopping && !this.turns.has(name)) return Promise.reject(new Error('this worker is stopping'));
    const turn =
      this.turns.get(name) ??
      this.ifDue(key, workflowId, work)
        .then(({ due, look_again, is_over, status, progress }) => ({ due, look_again, is_over, status, progress }))
        .finally(() => this.turns.delete(name));
    this.turns.set(name, turn);
    return turn;
  }

  private async ifDue(key: StepKey, workflowId: string, work: Work): Promise<Report> {
    const situation = await this.book.situations.of(key);
    const { task, run, plan, now } = situation;
    if (task.state === 'blocked') await noticeWorkflowAhead(this.plans, key);
    // Only a survey may end the workflow. This was read with no lock, and may also reach the workflow that took over.
    if (!DISPATCHED.includes(task.state) || run.state !== 'live' || run.workflow_id !== workflowId)
      return { ...reportOf(plan, run, [], now), look_again: true, is_over: false };
    if (IN_CALL.includes(task.state)) return this.book.note(task, WORKER_IS_GONE);
    return waitOf(task, now) > 0 ? reportOf(plan, run, [task], now) : work(situation);
  }

  private async advance(situation: Situation): Promise<Report> {
    const { transactions, vault } = this.plans;
    const { task, plan } = situation;
    const isLook = task.state === 'checking';
    try {
      const inputs = await persist(this.log, () => transactions.loosely((sql) => readInputs(sql, situation)));
      const secrets = await persist(this.log, () => transactions.loosely((sql) => vault.secretsOf(sql, plan)));
      const log = this.log.child({
        session_id: plan.session_id,
        plan_id: plan.id,
        trace_id: plan.trace_id,
        step_id: task.id,
      });
      const prepared = { ...situation, inputs, secrets, log };
      return await (isLook ? this.look(prepared) : this.attempt(prepared));
    } catch (error) {
      if (!(error instanceof ExpressionError || error instanceof UnknownKey)) throw error;
      const { message } = error;
      const code = error instanceof UnknownKey ? 'secret_unavailable' : 'expression_error';
      return this.book.note(
        task,
        isLook ? { kind: 'look_failed', why: message } : { kind: 'refused', error: { code, message } },
      );
    }
  }

  private async attempt(prepared: Prepared): Promise<Report> {
    const { task, step, inputs, secrets } = prepared;
    const instead = afterRestore(prepared);
    if (instead) return this.book.note(task, ...instead);
    const intent = intentOf(step, inputs);
    if (intent.kind === 'skip') return this.book.note(task, { state: 'skipped', tries: task.tries });
    if (intent.kind === 'keep')
      return this.book.note(task, { state: 'completed', tries: task.tries }, { keeps: intent.effect });
    if (isConfirm(step)) {
      const details = waitingDetails(confirmation(intent.args, secrets.mask()), { call_hash: intent.hash });
      return this.book.note(task, { state: 'waiting', tries: task.tries }, details);
    }

    const call = await this.caller.prepare({
      step: task,
      call: step,
      args: intent.args,
      secrets,
      sensitive: step.sensitive,
    });
    if (call.kind !== 'ready') return this.book.note(task, call, { row: { call_hash: intent.hash } });
    const slotInMs = await this.takeSlot(call);
    if (slotInMs > 0) return this.book.delay(task, 'rate_limit', slotInMs);
    const claim = await this.book.claim(task, step, intent.hash, step.timeout_ms);
    if (!('token' in claim)) return claim;
    return this.sender.send(prepared, call, claim, idempotencyKey(task, intent.hash), intent.respond);
  }

  private takeSlot(call: ReadyCall): Promise<number> {
    return waitForSlot(() => persist(this.log, call.takeSlot), SLOT_PATIENCE_MS);
  }

  private async look({ task, step, run, plan, inputs: { results }, secrets, now, log }: Prepared): Promise<Report> {
    const look = step.reconcile;
    if (!look) throw new Error(`step ${task.id} has no reconcile`);
    const isFinal = now.getTime() >= (task.tries.landsBy ?? 0);
    const sensitive = look.result === undefined ? step.sensitive : undefined;
    const call = await this.caller.prepare({
      step: task,
      call: look,
      args: lookArguments(look, results),
      secrets,
      sensitive,
    });
    if (call.kind !== 'ready') return this.book.note(task, verdictOfLook(call, step, look, results, secrets, isFinal));
    const slotInMs = await this.takeSlot(call);
    if (slotInMs > 0) return this.book.delay(task, 'rate_limit', slotInMs);
    const auditId = await this.book.announceLook(task, look);
    if (!auditId) return { ...reportOf(plan, run, [], now), look_again: true };

    log.info({ tool: look.tool }, 'call started');
    const begun = performance.now();
    const reply = await call.send({
      idempotencyKey: idempotencyKey(task, `reconcile ${task.attempts} ${now.toISOString()}`),
      auditId,
      openMs: step.timeout_ms,
    });
    const outcome = verdictOfLook(reply, step, look, results, secrets, isFinal);
    const payload = outcome.kind === 'result' ? outcome.payload : undefined;
    const entry = await this.book.note(task, outcome, { payload, event: { reconciled: outcome.kind } }, secrets);
    log.info(
      {
        tool: look.tool,
        audit_id: entry.task.audit_id,
        outcome: outcome.kind,
        duration_ms: Math.round(performance.now() - begun),
      },
      'call finished',
    );
    return entry;
  }
}

/** The same on every try of a step, and different for any other step, run or arguments. */
function idempotencyKey({ plan_id, run, id }: StepKey, callHash: string): string {
  return digestOf([plan_id, run, id, callHash]).slice(-32);
}
