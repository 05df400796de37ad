import { mapValues } from '../domain/json.js';
import type { Plans } from '../plans/plans.js';
import type { PlanRow, RunRow } from '../plans/tables/index.js';
import type { Config } from '../platform/config/load-config.js';
import { write } from '../platform/transactions.js';

export type Run = Pick<RunRow, 'plan_id' | 'number' | 'tenant' | 'action' | 'state' | 'workflow_id' | 'wakes'> &
  Pick<PlanRow, 'objective' | 'capsule'>;

export const RUNS = `SELECT run.plan_id, run.number, run.tenant, run.action, run.state, run.workflow_id, run.wakes, plan.objective, plan.capsule
              FROM project_plan_runs run JOIN project_plans plan ON plan.id = run.plan_id`;

const MOST_IN_A_SWEEP = 256;

/** The runs that Temporal is owed a signal for, and may have it now. */
export class OwedRuns {
  private readonly limits: [byTenant: string, otherwise: number];

  constructor(
    private readonly plans: Plans,
    config: Config,
  ) {
    const byTenant = mapValues(config.file.tenants, ({ limits }) => limits.busy_runs);
    this.limits = [JSON.stringify(byTenant), config.tenant('').limits.busy_runs];
  }

  /** Each tenant's first comes before any tenant's second. */
  some(): Promise<Run[]> {
    const order = 'row_number() OVER (PARTITION BY run.tenant ORDER BY random())';
    return this.plans.database.query(`${owed('true', 'true')} ORDER BY ${order} LIMIT ${MOST_IN_A_SWEEP}`, this.limits);
  }

  one({ tenant, plan_id, number }: RunRow): Promise<Run[]> {
    const query = owed('tenant = $3', 'run.plan_id = $4 AND run.number = $5');
    return this.plans.transactions.loosely((sql) => sql.query(query, [...this.limits, tenant, plan_id, number]));
  }

  markDelivered({ plan_id, number, wakes }: Run): Promise<void> {
    const update =
      'UPDATE project_plan_runs SET wakes_delivered = $3 WHERE plan_id = $1 AND number = $2 AND wakes_delivered < $3';
    return this.plans.transactions.loosely((sql) => write(sql, update, [plan_id, number, wakes]));
  }
}

/**
 * Temporal serves all that it has alike, so it gets only the front of each tenant's line. A run that has begun keeps
 * its place while it has a step due, and not while it waits for a tool, a time or a person.
 */
function owed(ofTenant: string, condition: string): string {
  return `${RUNS} WHERE run.wakes > run.wakes_delivered AND ${condition} AND (run.state <> 'queued' OR (run.plan_id, run.number) IN (
    SELECT plan_id, number FROM (
      SELECT plan_id, number, tenant, row_number() OVER (PARTITION BY tenant ORDER BY approved_at, plan_id) AS place
      FROM project_plan_runs WHERE state = 'queued' AND ${ofTenant}) line
    LEFT JOIN (
      SELECT tenant, count(*) AS begun FROM project_plan_runs live
      WHERE state = 'live' AND attention_since IS NULL AND ${ofTenant} AND (
        SELECT true FROM project_plan_tasks WHERE plan_id = live.plan_id AND run = live.number AND state = 'ready'
          AND task_queue IS NULL AND coalesce(not_before <= now(), true) LIMIT 1)
      GROUP BY tenant) ahead USING (tenant)
    WHERE place + coalesce(begun, 0) <= coalesce(($1::json ->> tenant)::integer, $2)))`;
}
