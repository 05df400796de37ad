import { durationMs } from '../domain/duration.js';
import { MOST_DUE, type RunKey, type Survey } from '../domain/run/messages.js';
import type { PlanChange } from '../plans/plan-change.js';
import type { Plans } from '../plans/plans.js';
import { reportOf } from '../plans/report.js';
import { RunLedger } from '../plans/run-ledger.js';
import type { RunRow, TaskRow } from '../plans/tables/index.js';
import type { Config } from '../platform/config/load-config.js';

/** Tells a workflow what the rows say: it knows nothing else. */
export class Surveyor {
  constructor(
    private readonly plans: Plans,
    private readonly config: Config,
  ) {}

  /** `known` is how many steps the workflow has in hand; it is told of those and some more. */
  survey(key: RunKey, workflowId: string, known: number): Promise<Survey> {
    const { parallel_steps, attention_within } = this.config.file.runs;
    return this.plans.change('system:worker', key.plan_id, async (change) => {
      const run = await change.run(key.run);
      const isInCharge = run.workflow_id === workflowId && (run.state === 'queued' || run.state === 'live');
      if (!isInCharge) return { ...reportOf(change.plan, run, []), is_over: true, parallel_steps };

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

      const limit = known + MOST_DUE;
      const active = await change.sql.query<Pick<TaskRow, 'id' | 'title' | 'not_before'>[]>(
        `SELECT id, title, not_before FROM project_plan_tasks
         WHERE plan_id = $1 AND run = $2 AND state IN ('ready', 'running', 'checking')
         ORDER BY state = 'ready', not_before NULLS FIRST, position LIMIT $3`,
        [key.plan_id, key.run, limit + 1],
      );
      const due = active.slice(0, limit).map(({ id, title, not_before }) => {
        return { id, title, ...(not_before && { wait_ms: not_before.getTime() - change.now.getTime() }) };
      });
      return {
        ...reportOf(change.plan, run, []),
        due,
        look_again: active.length > limit,
        parallel_steps,
        deadline_in_ms: deadlineIn(),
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
