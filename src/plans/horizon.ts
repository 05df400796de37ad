import { setTimeout as sleep } from 'node:timers/promises';
import type { EntityManager } from 'typeorm';
import { Refusal } from '../domain/refusal.js';

/** A change takes this lock before it reads the clock, and holds it until its events can be seen. */
const OPEN_CHANGES = `
  SELECT DISTINCT virtualtransaction AS id FROM pg_locks
  WHERE locktype = 'relation' AND mode = 'RowShareLock' AND relation = 'project_plans'::regclass
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
    AND ($1::text[] IS NULL OR virtualtransaction = ANY ($1))`;

/** Longer than the database lets a change wait for its lock and then sit idle. */
const PATIENCE_MS = 30_000;

/**
 * A time before which the record is complete: every event with an earlier `at` has committed. Time order is not commit
 * order, so a reader that went further could pass an event for good. It waits for open changes, and holds up none.
 */
export async function recordHorizon(sql: EntityManager): Promise<Date> {
  // `at` is cut to the millisecond. The pause puts whatever has committed already strictly before the horizon.
  const [{ now }] = await sql.query<[{ now: Date }]>('SELECT clock_timestamp() AS now FROM pg_sleep(0.001)');
  const deadline = performance.now() + PATIENCE_MS;
  for (let open: string[] | null = null, pause = 2; ; pause = Math.min(pause * 2, 100)) {
    const rows: { id: string }[] = await sql.query(OPEN_CHANGES, [open]);
    if (rows.length === 0) return now;
    if (performance.now() > deadline)
      throw new Refusal('unavailable', 'A transaction has held a plan locked for 30 s. Try again once it has ended.');
    open = rows.map(({ id }) => id);
    await sleep(pause);
  }
}
