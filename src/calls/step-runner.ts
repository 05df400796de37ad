import { digestOf } from '../domain/digest.js';
import { formatDuration } from '../domain/duration.js';
import { ExpressionError } from '../domain/expressions/meter.js';
import type { Report } from '../domain/run/messages.js';
import type { Outcome } from '../domain/run/one-step.js';
import { ACTIVE } from '../domain/run/states.js';
import type { Plans } from '../plans/plans.js';
import { reportOf, waitOf } from '../plans/report.js';
import type { StepKey } from '../plans/results.js';
import type { Secrets } from '../plans/vault.js';
import { UnknownKey } from '../platform/cipher.js';
import { persist } from '../platform/database.js';
import type { Logger } from '../platform/log.js';
import { within } from '../platform/timers.js';
import { judgeResult } from './judge-result.js';
import { lookArguments, verdictOfLook } from './reconcile.js';
import { intentOf, readInputs, readSituation, type Inputs, type Situation } from './situation.js';
import type { Claim, Entry, StepBook } from './step-book.js';
import type { ReadyCall, ToolCaller } from './tool-caller.js';

/** How long a request stays open after its step's timeout. */
const LATE_ANSWER_MS = 600_000;
/** How long a worker that is told to stop waits for answers that are already overdue. */
const STOPPING_PATIENCE_MS = 10_000;

type Prepared = Situation & { inputs: Inputs; secrets: Secrets; log: Logger };

/** "One step". Temporal may ask for a step any number of times; its row decides what happens. */
export class StepRunner {
  private readonly turns = new Map<string, Promise<Report>>();
  private readonly overdue = new Set<Promise<unknown>>();
  private isStopping = false;

  constructor(
    private readonly plans: Plans,
    private readonly book: StepBook,
    private readonly caller: ToolCaller,
    private readonly log: Logger,
  ) {}

  /** Does the next thing that the step needs. If this process is at it already, waits for that. */
  run(key: StepKey): Promise<Report> {
    const name = JSON.stringify([key.plan_id, key.run, key.id]);
    // The step stays as it is, for another worker.
    if (this.isStopping && !this.turns.has(name)) return Promise.reject(new Error('this worker is stopping'));
    const turn =
      this.turns.get(name) ??
      this.takeTurn(key)
        .then(({ due, look_again, is_over, status, progress }) => ({ due, look_again, is_over, status, progress }))
        .finally(() => this.turns.delete(name));
    this.turns.set(name, turn);
    return turn;
  }

  /** Takes no more steps, and resolves once the calls in flight are recorded. */
  async stop(): Promise<void> {
    this.isStopping = true;
    await Promise.allSettled(this.turns.values());
    await within(STOPPING_PATIENCE_MS, Promise.allSettled(this.overdue));
  }

  private async takeTurn(key: StepKey): Promise<Report> {
    const { manager: sql } = this.plans.database;
    const situation = await persist(this.log, () => readSituation(sql, key));
    const { task, run, plan, now } = situation;
    if (!ACTIVE.includes(task.state) || run.state !== 'live') return { ...reportOf(plan, run, []), look_again: true };
    if (task.state === 'running')
      return this.book.note(task, { kind: 'lost', why: 'the worker that made the call has stopped answering' });
    const wait_ms = waitOf(task, now);
    if (wait_ms > 0) return reportOf(plan, run, [{ id: task.id, title: task.title, wait_ms }]);

    const isLook = task.state === 'checking';
    try {
      const inputs = await persist(this.log, () => readInputs(sql, situation));
      const secrets = await persist(this.log, () => this.plans.vault.secretsOf(sql, plan));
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
    const intent = intentOf(step, inputs);
    if (intent.kind === 'skip') return this.book.note(task, { state: 'skipped', tries: task.tries });
    if (intent.kind === 'keep')
      return this.book.note(task, { state: 'completed', tries: task.tries }, { keeps: intent.effect });

    const call = await this.caller.prepare({
      step: task,
      call: step,
      args: intent.args,
      secrets,
      sensitive: step.sensitive,
    });
    if (call.kind !== 'ready') return this.book.note(task, call, { row: { call_hash: intent.hash } });
    const claim = await this.book.claim(task, step, intent.hash, step.timeout_ms);
    return 'token' in claim ? this.send(prepared, call, claim, intent.hash) : claim;
  }

  private async send(
    { task, step, inputs, secrets, log }: Prepared,
    call: ReadyCall,
    claim: Claim,
    hash: string,
  ): Promise<Report> {
    const about = { tool: step.tool, attempt: claim.attempt };
    log.info({ ...about, audit_id: claim.audit_id }, 'call started');
    const begun = performance.now();
    const record = async (outcome: Outcome): Promise<Entry> => {
      const duration_ms = Math.round(performance.now() - begun);
      const entry = await this.book.answer(
        task,
        claim,
        judgeResult(outcome, step, inputs.results),
        secrets,
        duration_ms,
      );
      log.info(
        { ...about, audit_id: entry.task.audit_id, outcome: outcome.kind, state: entry.task.state, duration_ms },
        'call finished',
      );
      return entry;
    };
    if (begun > claim.sendBy)
      return record({ kind: 'unsent', why: 'the worker was held up before it could send the call' });

    const answer = call.send(idempotencyKey(task, hash), step.timeout_ms + LATE_ANSWER_MS);
    const outcome = await within(step.timeout_ms, answer);
    if (outcome) return record(outcome);

    const entry = await record({ kind: 'lost', why: `no answer within ${formatDuration(step.timeout_ms)}` });
    const late = answer.then((lateOutcome) => (lateOutcome.kind === 'lost' ? undefined : record(lateOutcome)));
    this.overdue.add(late);
    void late
      .catch((error: unknown) => log.error({ err: error }, 'a late answer could not be recorded'))
      .finally(() => this.overdue.delete(late));
    return entry;
  }

  private async look({ task, step, inputs: { results }, secrets, now, log }: Prepared): Promise<Report> {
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
    if (!(await this.book.announceLook(task, look))) return this.takeTurn(task);

    log.info({ tool: look.tool }, 'call started');
    const begun = performance.now();
    const reply = await call.send(
      idempotencyKey(task, `reconcile ${task.attempts} ${now.toISOString()}`),
      step.timeout_ms,
    );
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
