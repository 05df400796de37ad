import { randomUUID } from 'node:crypto';
import type { EntityManager } from 'typeorm';
import { splitTool } from '../domain/capsule/structure.js';
import { digestOf } from '../domain/digest.js';
import { durationMs } from '../domain/duration.js';
import type { Call } from '../domain/manifest/manifest.js';
import type { Report } from '../domain/run/messages.js';
import { SEND_WINDOW_MS, type Move, type Outcome, type Tries } from '../domain/run/one-step.js';
import { ACTIVE, DISPATCHED, HELD, IN_CALL, type Delay } from '../domain/run/states.js';
import type { PlanChange } from '../plans/plan-change.js';
import type { Plans } from '../plans/plans.js';
import { reportOf } from '../plans/report.js';
import { readStepInModule, type StepInModule, type StepKey } from '../plans/results.js';
import { objectionTo } from '../plans/review.js';
import { RunLedger, type StepDetails } from '../plans/run-ledger.js';
import { storeArtifacts } from '../plans/store-artifacts.js';
import type { TaskRow } from '../plans/tables/index.js';
import type { Secrets } from '../plans/vault.js';
import type { Config } from '../platform/config/load-config.js';
import { persist } from '../platform/database.js';
import type { Logger } from '../platform/log.js';
import { write } from '../platform/transactions.js';
import type { Situation } from './situation.js';
import { readNext, Situations } from './situations.js';
import { budgetRefusal, charge, correctCharge } from './spending.js';

/** The right to make one call. */
export interface Claim {
  token: string;
  attempt: number;
  /** As they were when it was made. A late answer is judged by these. */
  tries: Tries;
  /** On `performance.now()`. A worker that was paused must not send the call late. */
  sendBy: number;
  audit_id: string;
}

export type Entry = Report & { task: TaskRow };

/** The writes of "one step". Each is safe to repeat, and is repeated for as long as the database is away. */
export class StepBook {
  readonly situations: Situations;
  private readonly connectWithinMs: number;

  constructor(
    private readonly plans: Plans,
    config: Config,
    private readonly log: Logger,
  ) {
    this.situations = new Situations(plans.transactions, log);
    this.connectWithinMs = durationMs(config.file.runs.connect_within);
  }

  /** Claims the row if it is as it was seen, the run is live, and policy and budget allow the call. */
  async claim(seen: TaskRow, call: Call, callHash: string, timeoutMs: number): Promise<Claim | Entry> {
    const token = randomUUID();
    let claim: Claim | undefined;
    const entry = await this.write(seen, async (change, ledger, task) => {
      // The commit landed, and its acknowledgement did not.
      if (task.claim === token) return;
      claim = undefined;
      if (!isUnmoved(task, seen) || ledger.run.state !== 'live') return;
      const refusal = await this.refusalOf(change, ledger, task, call);
      if (refusal)
        return ledger.move(task, ledger.moveAfter(refusal, task, this.connectWithinMs), {
          row: { call_hash: callHash },
        });

      const { now, context } = change;
      charge(change, call);
      const tries = { ...task.tries, hasAsked: undefined, landsBy: now.getTime() + SEND_WINDOW_MS + timeoutMs };
      const row = {
        claim: token,
        attempts: task.attempts + 1,
        call_hash: callHash,
        started_at: task.started_at ?? now,
        error: null,
        question: null,
        progress: null,
      };
      await ledger.move(
        task,
        { state: 'running', tries },
        { row, event: { call_hash: callHash, tool_hash: call.tool_hash } },
      );
      claim = {
        token,
        attempt: task.attempts,
        tries,
        sendBy: context.begunAt + SEND_WINDOW_MS,
        audit_id: task.call_audit_id ?? '',
      };
    });
    return claim ?? entry;
  }

  /** Records how a claimed call ended. An answer that the step has moved on from is recorded, and changes nothing. */
  answer(key: StepKey, claim: Claim, outcome: Outcome, secrets: Secrets, durationMs: number): Promise<Entry> {
    return this.write(key, async (change, ledger, task) => {
      const isCurrent = task.claim === claim.token && [...DISPATCHED, 'unknown'].includes(task.state);
      const isLate = task.claim !== claim.token || !IN_CALL.includes(task.state);
      if (task.answered_claim === claim.token || (isLate && outcome.kind === 'lost')) return;
      if (!isCurrent) return void change.record('step.late_answer', lateAnswer(task, claim, outcome));

      const row: Partial<TaskRow> = outcome.kind === 'lost' ? {} : { answered_claim: claim.token };
      if (outcome.kind === 'unsent') row.attempts = task.attempts - 1;
      if (task.step) correctCharge(change, task.step, outcome);
      await change.keep(secrets);
      const move = ledger.moveAfter(outcome, { ...task, state: 'running' }, this.connectWithinMs, claim.tries);
      const artifacts = 'files' in outcome ? await storeArtifacts(change, task, outcome.files) : undefined;
      const event = {
        duration_ms: durationMs,
        late: isLate || undefined,
        artifacts,
        tokens: outcome.tokens,
        ...(outcome.kind === 'not_yet' && { result_hash: outcome.result_hash }),
      };
      await ledger.move(task, move, { payload: outcome.kind === 'result' ? outcome.payload : undefined, row, event });
      // No activity will carry this news to the workflow.
      if (isLate) ledger.run.wakes++;
    });
  }

  /** Records what was found out without a claim, if the row is as it was seen. */
  note(seen: TaskRow, found: Outcome | Move, details: StepDetails = {}, secrets?: Secrets): Promise<Entry> {
    return this.write(seen, async (change, ledger, task) => {
      if (!isUnmoved(task, seen)) return;
      if (secrets) await change.keep(secrets);
      await ledger.move(task, 'kind' in found ? ledger.moveAfter(found, task, this.connectWithinMs) : found, details);
    });
  }

  /** Records a call that only looks, before it is made. Returns its event's id, or nothing if the row has moved on. */
  async announceLook(seen: TaskRow, call: Call): Promise<string | undefined> {
    let auditId: string | undefined;
    await this.write(seen, (change, _, task) => {
      auditId = undefined;
      if (!isUnmoved(task, seen)) return;
      charge(change, call);
      auditId = change.record('step.reconcile_started', {
        step_id: task.id,
        run: task.run,
        tool: call.tool,
        tool_hash: call.tool_hash,
      }).id;
    });
    return auditId;
  }

  /** Puts off the step, and the run's other steps of the same server, which would only find the same. */
  delay(seen: TaskRow, waitsFor: Delay, waitMs: number): Promise<Entry> {
    return this.write(seen, async ({ sql, plan }, ledger, task) => {
      if (!isUnmoved(task, seen) || task.state === 'blocked') return;
      await ledger.move(task, { state: task.state, tries: task.tries, waitMs, waitsFor });
      if (task.state !== 'ready') return;
      await write(
        sql,
        `UPDATE project_plan_tasks SET not_before = $3, waits_for = $4
         WHERE plan_id = $1 AND run = $2 AND state = 'ready' AND starts_with(tool, $5) AND coalesce(not_before < $3, true)`,
        [plan.id, task.run, task.not_before, waitsFor, `${splitTool(task.tool)[0]}.`],
      );
    });
  }

  private async refusalOf(
    change: PlanChange,
    { run }: RunLedger,
    task: TaskRow,
    call: Call,
  ): Promise<Outcome | undefined> {
    const { plan, sql, context } = change;
    const hasWaited = task.attempts > 0 || task.waits_for !== null || task.tries.unsentSince !== undefined;
    const objection = hasWaited ? await objectionTo(sql, plan, run, context.tenant) : undefined;
    if (objection) return { kind: 'refused', error: { code: 'policy_denied', message: objection } };

    const error = task.step?.undoes ? undefined : budgetRefusal(change, task.id, call);
    return error && { kind: 'refused', error };
  }

  /** The one way in which a worker changes a step's row. */
  write(
    key: StepKey,
    work: (change: PlanChange, ledger: RunLedger, task: TaskRow) => void | Promise<void>,
  ): Promise<Entry> {
    let tries = 0;
    return persist(this.log, async () => {
      const isRepeat = tries++ > 0;
      let next: Promise<Situation | undefined> | undefined;
      const read = (sql: EntityManager): Promise<StepInModule> => readStepInModule(sql, key);
      const entry = await this.plans.changeWith(
        'system:worker',
        key.plan_id,
        read,
        async (change, { task, module }) => {
          const ledger = new RunLedger(change, await change.run(key.run), module);
          await work(change, ledger, task);
          await ledger.conclude();
          // Not waited for, so that it travels with the commit.
          next = readNext(change, ledger, task).catch(() => undefined);

          const again = ACTIVE.includes(task.state) ? [task] : [];
          const report = reportOf(change.plan, ledger.run, [...again, ...ledger.freed], change.now);
          // What an earlier try of this write, or another worker, freed is not in this report.
          const isNews = change.events.length > 0 && !isRepeat && !HELD.includes(task.state);
          return { ...report, look_again: report.look_again || (!isNews && again.length === 0), task };
        },
      );
      this.situations.remember(await next);
      return entry;
    });
  }
}

/** The compare of compare-and-set. A claim's token is never used twice, so it stands for the attempt. */
function isUnmoved(task: TaskRow, seen: TaskRow): boolean {
  return task.state === seen.state && task.claim === seen.claim && task.audit_id === seen.audit_id;
}

function lateAnswer(task: TaskRow, { attempt }: Claim, outcome: Outcome): Parameters<PlanChange['record']>[1] {
  return {
    step_id: task.id,
    run: task.run,
    tool: task.tool,
    attempt,
    outcome: outcome.kind,
    result_hash: outcome.kind === 'result' ? digestOf(outcome.payload) : undefined,
    error: 'error' in outcome ? outcome.error : undefined,
  };
}
