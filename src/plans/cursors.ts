import type { EntityManager } from 'typeorm';
import type { PlanEvent } from '../domain/chain.js';
import { eventOf } from './events.js';
import { recordHorizon } from './horizon.js';
import type { CursorRow, EventRow } from './tables/index.js';

/** Which events a follower wants. Its place is kept under its name, which all processes share. */
export interface Interest {
  name: string;
  /** Undefined for all tenants. */
  tenants?: readonly string[];
  /** Undefined for all types. */
  types?: readonly string[];
}

interface Move {
  plan_id: string;
  was: number;
  seq: number;
  failures: number;
  waitMs: number;
}

/** A follower that was out of the configuration for months has more to read than one statement has time for. */
const MOST_AT_ONCE = "interval '1 hour'";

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

  /** Puts the wanted events up to the record's horizon under their plans' cursors. True if some are left to do. */
  async catchUp(): Promise<boolean> {
    const { name, tenants, types } = this.interest;
    const horizon = await recordHorizon(this.sql);
    return this.sql.transaction(async (sql) => {
      const [follower] = await sql.query<{ read_until: Date; until: Date }[]>(
        `SELECT read_until, least($2, (SELECT min(at) FROM project_plan_events WHERE at >= read_until) + ${MOST_AT_ONCE}) AS until
         FROM event_followers WHERE name = $1 AND read_until < $2 FOR UPDATE`,
        [name, horizon],
      );
      if (!follower) return false;
      // A cursor at rest skips the unwanted events since, so that their age does not count as lag.
      await sql.query(
        `INSERT INTO project_plan_cursors AS place (plan_id, tenant, follower, seq, last_seq, failures, due_at)
         SELECT plan_id, tenant, $1, min(seq) - 1, max(seq), 0, now() FROM project_plan_events
         WHERE ($2::text[] IS NULL OR tenant = ANY ($2)) AND at >= $3 AND at < $4 AND ($5::text[] IS NULL OR type = ANY ($5))
         GROUP BY plan_id, tenant
         ON CONFLICT (plan_id, follower) DO UPDATE SET last_seq = excluded.last_seq,
           seq = CASE WHEN $5 IS NOT NULL AND place.seq >= place.last_seq THEN excluded.seq ELSE place.seq END`,
        [name, tenants, follower.read_until, follower.until, types],
      );
      await sql.query('UPDATE event_followers SET read_until = $2 WHERE name = $1', [name, follower.until]);
      return follower.until < horizon;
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

  /** The wanted events behind these cursors, at most `most` of each plan, and each plan's in order. */
  async read(taken: readonly CursorRow[], most: number): Promise<PlanEvent[]> {
    const rows = await this.sql.query<EventRow[]>(
      `SELECT event.* FROM unnest($1::uuid[], $2::int[], $3::int[]) AS place (plan_id, seq, last_seq), LATERAL (
         SELECT * FROM project_plan_events
         WHERE plan_id = place.plan_id AND seq > place.seq AND seq <= place.last_seq
           AND ($4::text[] IS NULL OR type = ANY ($4))
         ORDER BY seq LIMIT $5) event
       ORDER BY event.plan_id, event.seq`,
      [...columnsOf(taken, 'plan_id', 'seq', 'last_seq'), this.interest.types, most],
    );
    return rows.map(eventOf);
  }

  /** Gives cursors back. It changes none that another process has moved meanwhile. */
  async release(moves: readonly Move[]): Promise<void> {
    await this.sql.query(
      `UPDATE project_plan_cursors place
       SET seq = move.seq, failures = move.failures, due_at = now() + move.wait_ms * interval '1 millisecond'
       FROM unnest($2::uuid[], $3::int[], $4::int[], $5::int[], $6::int[]) AS move (plan_id, was, seq, failures, wait_ms)
       WHERE place.follower = $1 AND place.plan_id = move.plan_id AND place.seq = move.was`,
      [this.interest.name, ...columnsOf(moves, 'plan_id', 'was', 'seq', 'failures', 'waitMs')],
    );
  }
}

/** Past the plan's last event among `handled`. With none there, nothing behind the cursor is wanted any more. */
export function movePast({ plan_id, seq, last_seq }: CursorRow, handled: readonly PlanEvent[]): Move {
  const last = handled.findLast((event) => event.plan_id === plan_id);
  return { plan_id, was: seq, seq: last?.seq ?? last_seq, failures: 0, waitMs: 0 };
}

export function stay({ plan_id, seq, failures }: CursorRow, waitMs: number): Move {
  return { plan_id, was: seq, seq, failures: failures + 1, waitMs };
}

function columnsOf<Row>(rows: readonly Row[], ...names: (keyof Row)[]): unknown[][] {
  return names.map((name) => rows.map((row) => row[name]));
}
