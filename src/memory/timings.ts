import type { DataSource, EntityManager } from 'typeorm';
import { write } from '../platform/transactions.js';
import type { TimingRow } from './memory.rows.js';

/** Older calls count as at most this many, so that the mean follows a tool that gets slower. */
const LONGEST_MEMORY = 50;

/** Takes in the calls of one run that succeeded at their first try. */
export async function learnTimings(sql: EntityManager, planId: string, run: number): Promise<void> {
  await write(
    sql,
    `INSERT INTO tool_timings AS known (tenant, tool, calls, mean_ms)
     SELECT tenant, tool, least(count(*), $3), avg(extract(epoch FROM finished_at - started_at) * 1000) FROM project_plan_tasks
     WHERE plan_id = $1 AND run = $2 AND state IN ('completed', 'undone') AND attempts = 1 AND claim = answered_claim
       AND question IS NULL
     GROUP BY tenant, tool ORDER BY tool
     ON CONFLICT (tenant, tool) DO UPDATE SET calls = least(known.calls + excluded.calls, $3),
       mean_ms = (known.mean_ms * known.calls + excluded.mean_ms * excluded.calls) / (known.calls + excluded.calls)`,
    [planId, run, LONGEST_MEMORY],
  );
}

export class Timings {
  constructor(private readonly database: DataSource) {}

  /** Milliseconds by tool, for those that have been timed. */
  async of(tenant: string, tools: readonly string[]): Promise<Map<string, number>> {
    const rows = await this.database.query<TimingRow[]>(
      'SELECT * FROM tool_timings WHERE tenant = $1 AND tool = ANY ($2)',
      [tenant, tools],
    );
    return new Map(rows.map(({ tool, mean_ms }) => [tool, mean_ms]));
  }
}
