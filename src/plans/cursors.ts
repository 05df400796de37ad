import type { EntityManager } from 'typeorm';
import { recordHorizon } from './horizon.js';
import type { CursorRow } from './tables/index.js';

/** Which events a follower wants. Its place is kept under its name, which all processes share. */
export interface Interest {
  name: string;
  /** Undefined for all tenants. */
  tenant?: string;
  types: readonly string[];
}

/** One follower's place in each plan. Any number of processes may move the same cursors. */
export class Cursors {
  constructor(
    private readonly sql: EntityManager,
    private readonly interest: Interest,
  ) {}

  /** A follower that is new begins with the events from now on. */
  async register(): Promise<void> {
    await this.sql.query(
      "INSERT INTO event_followers (name, read_until) VALUES ($1, date_trunc('milliseconds', now())) ON CONFLICT DO NOTHING",
      [this.interest.name],
    );
  }

  /** Puts the wanted events up to the record's horizon under their plans' cursors. */
  async catchUp(): Promise<void> {
    const { name, tenant, types } = this.interest;
    const horizon = await recordHorizon(this.sql);
    await this.sql.transaction(async (sql) => {
      const [follower] = await sql.query<{ read_until: Date }[]>(
        'SELECT read_until FROM event_followers WHERE name = $1 AND read_until < $2 FOR UPDATE',
        [name, horizon],
      );
      if (!follower) return;
      await sql.query(
        `INSERT INTO project_plan_cursors (plan_id, tenant, follower, seq, last_seq, failures, due_at)
         SELECT plan_id, tenant, $1, min(seq) - 1, max(seq), 0, now() FROM project_plan_events
         WHERE ($2::text IS NULL OR tenant = $2) AND at >= $3 AND at < $4 AND type = ANY ($5) GROUP BY plan_id, tenant
         ON CONFLICT (plan_id, follower) DO UPDATE SET last_seq = excluded.last_seq`,
        [name, tenant, follower.read_until, horizon, types],
      );
      await sql.query('UPDATE event_followers SET read_until = $2 WHERE name = $1', [name, horizon]);
    });
  }

  /** Cursors that are behind. No other process takes them for `leaseMs`; if this one dies, another then does. */
  async take(most: number, leaseMs: number): Promise<CursorRow[]> {
    const [rows] = await this.sql.query<[CursorRow[], number]>(
      `WITH due AS MATERIALIZED (
         SELECT plan_id FROM project_plan_cursors WHERE follower = $1 AND seq < last_seq AND due_at <= now()
         ORDER BY due_at LIMIT $2 FOR UPDATE SKIP LOCKED)
       UPDATE project_plan_cursors SET due_at = now() + $3 * interval '1 millisecond'
       WHERE follower = $1 AND plan_id IN (SELECT plan_id FROM due) RETURNING *`,
      [this.interest.name, most, leaseMs],
    );
    return rows;
  }

  /** Gives a cursor back. It changes nothing if another process has moved it meanwhile. */
  async release(taken: CursorRow, next: { seq: number; failures: number; waitMs: number }): Promise<void> {
    await this.sql.query(
      `UPDATE project_plan_cursors SET seq = $4, failures = $5, due_at = now() + $6 * interval '1 millisecond'
       WHERE follower = $1 AND plan_id = $2 AND seq = $3`,
      [taken.follower, taken.plan_id, taken.seq, next.seq, next.failures, next.waitMs],
    );
  }
}
