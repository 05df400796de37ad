import { durationMs } from '../domain/duration.js';
import { MOST_DUE, type RunKey, type Survey } from '../domain/run/messages.js';
import type { PlanChange } from '../plans/plan-change.js';
import type { Plans } from '../plans/plans.js';
import { dueStep, reportOf, type Due } from '../plans/report.js';
import { RunLedger } from '../plans/run-ledger.js';
import type { RunRow } from '../plans/tables/index.js';
import type { Config } from '../platform/config/load-config.js';

/** Tells a workflow what the rows say: it knows nothing else. */
export class Surveyor {
  constructor(
    private readonly plans: Plans,
    private readonly config: Config,
  ) {}

  /** `inFlight` is how many steps the workflow has dispatched; it is told of that many and some more, soonest first. */
  survey(key: RunKey, workflowId: string, inFlight: number): Promise<Survey> {
    const { parallel_steps, attention_within } = this.config.file.runs;
    return this.plans.change('system:worker', key.plan_id, async (change) => {
      const run = await change.run(key.run);
      const isInCharge = run.workflow_id === workflowId && (run.state === 'queued' || run.state === 'live');
      if (!isInCharge) return { ...reportOf(change.plan, run, [], change.now), is_over: true, parallel_steps };

      const ledger = new RunLedger(change, run);
      if (run.state === 'queued') start(change, run);
      const deadlineIn = (): number | undefined =>
        run.attention_since
          ? run.attention_since.getTime() + durationMs(attention_within) - change.now.getTime()
          : undefined;
      if ((deadlineIn() ?? Infinity) <= 0) {
        await ledger.stop('fail', `nobody resolved it within ${attention_within}`, { byPerson: true });
      }
      await ledger.conclude();

      const limit = inFlight + MOST_DUE;
      const active = await change.sql.query<Due[]>(
        `SELECT id, title, not_before, task_queue, is_quick FROM project_plan_tasks
         WHERE plan_id = $1 AND run = $2 AND state IN ('ready', 'running', 'asking', 'checking')
         ORDER BY greatest(not_before, $4), state = 'ready', position LIMIT $3`,
        [key.plan_id, key.run, limit + 1, change.now],
      );
      const due = active.map((task) => dueStep(task, change.now));
      const [firstLeftOut] = due.splice(limit);
      // Steps in a backoff are left out until their time, or a report would grow with the run.
      const lookIn = Math.min(deadlineIn() ?? Infinity, firstLeftOut?.wait_ms ?? Infinity);
      return {
        ...reportOf(change.plan, run, [], change.now),
        due,
        look_again: firstLeftOut !== undefined && firstLeftOut.wait_ms === undefined,
        parallel_steps,
        deadline_in_ms: lookIn === Infinity ? undefined : lookIn,
      };
    });
  }
}

function start(change: PlanChange, run: RunRow): void {
  run.state = 'live';
  run.started_at = change.now;
  change.plan.started_at = change.now;
  change.moveTo('executing');
  change.record('run.started', { run: run.number, digest: run.digest, workflow_id: run.workflow_id });
}
