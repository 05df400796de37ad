import { WorkflowExecutionAlreadyStartedError, WorkflowNotFoundError } from '@temporalio/client';
import { digestOfText } from '../domain/digest.js';
import { asMarkdownText } from '../domain/markdown.js';
import { LOOK_AGAIN, WORKFLOW_TYPE, type RunKey } from '../domain/run/messages.js';
import { clipped } from '../domain/wording.js';
import type { Plans } from '../plans/plans.js';
import { noticeWorkflowAhead } from '../plans/restores.js';
import { RunLedger } from '../plans/run-ledger.js';
import type { RunRow } from '../plans/tables/index.js';
import type { Config } from '../platform/config/load-config.js';
import { FairShare } from '../platform/fair-share.js';
import type { Logger } from '../platform/log.js';
import type { Temporal } from '../platform/temporal.js';
import { repeat, type Stoppable } from '../platform/timers.js';
import { OwedRuns, RUNS, type Run } from './owed-runs.js';
import { restart } from './run-control.js';

const SWEEP_MS = 2000;
/** With a thousand runs at work, each is looked for about every three minutes. */
const CHECKS_IN_A_SWEEP = 10;
/** Asking is all that a waiting run costs, and there is no hurry: a person's answer finds a missing workflow by itself. */
const RESTING_CHECKS_IN_A_SWEEP = 1;

const MAY_CHECK =
  "state IN ('queued', 'live') AND wakes = wakes_delivered AND checked_at < now() - interval '3 seconds'";
const IS_RESTING = "attention_since < now() - interval '20 seconds'";

/** Tells Temporal to look again. What it cannot deliver stays owed in the run's row, and is swept up later. */
export class Waker {
  private readonly share = new FairShare(16, () => Infinity);
  private readonly owed: OwedRuns;
  private readonly delivering = new Set<Promise<unknown>>();
  private sweeper?: Stoppable;
  private isStopping = false;

  constructor(
    private readonly plans: Plans,
    private readonly temporal: Temporal,
    config: Config,
    private readonly log: Logger,
  ) {
    this.owed = new OwedRuns(plans, config);
  }

  start(): void {
    this.plans.on('owed', this.wakeSoon);
    this.sweeper = repeat('waking workflows', SWEEP_MS, this.log, () => this.sweep());
  }

  async stop(): Promise<void> {
    this.isStopping = true;
    this.plans.off('owed', this.wakeSoon);
    await Promise.all([this.sweeper?.stop(), ...this.delivering]);
  }

  private readonly wakeSoon = (run: RunRow): void => {
    // The sweeper reports a failure, when it meets the same one.
    const delivery = this.deliver(this.owed.one(run)).catch(() => undefined);
    this.delivering.add(delivery);
    void delivery.then(() => this.delivering.delete(delivery));
  };

  private async sweep(): Promise<void> {
    await allOrFirstFailure([this.deliver(this.owed.some()), this.checkUntilWell()]);
  }

  private async deliver(owed: Promise<Run[]>): Promise<void> {
    await this.each(await owed, async (run) => {
      await this.signal(run);
      await this.owed.markDelivered(run);
    });
  }

  private async signal(run: Run): Promise<void> {
    const { plan_id, number, tenant, capsule, workflow_id: workflowId } = run;
    if (run.state === 'interrupted') return;
    try {
      if (run.state === 'finished')
        return await this.temporal.briefly((client) => client.workflow.getHandle(workflowId).signal(LOOK_AGAIN));
      const typedSearchAttributes = await this.temporal.searchAttributes({
        plan: plan_id,
        tenant,
        capsule: capsule ?? '',
      });
      await this.temporal.briefly((client) =>
        client.workflow.signalWithStart(WORKFLOW_TYPE, {
          workflowId,
          taskQueue: this.temporal.settings.taskQueue,
          signal: LOOK_AGAIN,
          typedSearchAttributes,
          // Its activities inherit it. A key has at most 64 bytes.
          priority: { fairnessKey: Buffer.byteLength(tenant) > 64 ? digestOfText(tenant).slice(-64) : tenant },
          args: [{ plan_id, run: number } satisfies RunKey],
          // A workflow that a person terminated must not come back by itself.
          workflowIdReusePolicy: 'REJECT_DUPLICATE',
          staticSummary: asMarkdownText(clipped(run.objective, 90)),
          staticDetails: asMarkdownText(
            `Run ${number} (${run.action}) of plan ${plan_id}, capsule ${capsule}, tenant ${tenant}.`,
          ),
        }),
      );
    } catch (error) {
      if (error instanceof WorkflowExecutionAlreadyStartedError) return void (await this.check(run));
      if (error instanceof WorkflowNotFoundError && run.state === 'finished') return;
      this.temporal.forgetAttributes();
      throw error;
    }
  }

  /** A Temporal that has lost one workflow has probably lost all, so finding one hastens the search. */
  private async checkUntilWell(): Promise<void> {
    let resting = RESTING_CHECKS_IN_A_SWEEP;
    while (!this.isStopping && (await this.checkSome(resting))) resting = CHECKS_IN_A_SWEEP;
  }

  /** Asks Temporal about the unfinished runs that it was asked about longest ago. Returns whether any had ended. */
  private async checkSome(mostResting: number): Promise<boolean> {
    const runs = await this.plans.database.query<Run[]>(
      `WITH oldest AS (
         UPDATE project_plan_runs SET checked_at = now() WHERE (plan_id, number) IN (
           SELECT plan_id, number FROM project_plan_runs
           WHERE ${MAY_CHECK} AND ((${IS_RESTING}) IS NOT TRUE OR (plan_id, number) IN (
             SELECT plan_id, number FROM project_plan_runs WHERE ${MAY_CHECK} AND ${IS_RESTING} ORDER BY checked_at LIMIT $2))
           ORDER BY checked_at LIMIT $1 FOR NO KEY UPDATE SKIP LOCKED)
         RETURNING plan_id, number)
       ${RUNS} JOIN oldest USING (plan_id, number)`,
      [CHECKS_IN_A_SWEEP, mostResting],
    );
    let anyEnded = false;
    await this.each(runs, async (run) => {
      if (await this.check(run)) anyEnded = true;
    });
    return anyEnded;
  }

  /** A workflow that is gone is started again. One that a person ended waits for `resume`. Returns whether it had ended. */
  private async check({ plan_id, number, workflow_id }: Run): Promise<boolean> {
    const status = await this.temporal
      .briefly((client) => client.workflow.getHandle(workflow_id).describe())
      .then(({ status }) => status.name)
      .catch((error: unknown) => (error instanceof WorkflowNotFoundError ? 'LOST' : Promise.reject(error as Error)));
    if (status === 'RUNNING' || status === 'CONTINUED_AS_NEW') return false;
    if (status === 'COMPLETED') await noticeWorkflowAhead(this.plans, { plan_id, run: number }, workflow_id);

    await this.plans.change('system:sweeper', plan_id, async (change) => {
      const run = await change.run(number);
      if (run.workflow_id !== workflow_id || run.state === 'finished' || run.state === 'interrupted') return;
      const wasEndedByPerson = status === 'TERMINATED' || status === 'CANCELLED';
      if (!wasEndedByPerson || run.goal === 'cancel')
        return restart(change, run, `its workflow is ${status.toLowerCase()}`);
      run.state = 'interrupted';
      change.record('run.interrupted', {
        run: number,
        workflow_id,
        reason: `its workflow was ${status.toLowerCase()} in Temporal; resume or cancel it`,
      });
      await new RunLedger(change, run).conclude();
    });
    return true;
  }

  private each(runs: readonly Run[], work: (run: Run) => Promise<void>): Promise<void> {
    return allOrFirstFailure(runs.map((run) => this.share.run(run.tenant, () => work(run))));
  }
}

/** Waits for all, so that one run's failure does not keep the others from their turn. */
async function allOrFirstFailure(promises: Promise<void>[]): Promise<void> {
  for (const result of await Promise.allSettled(promises)) if (result.status === 'rejected') throw result.reason;
}
