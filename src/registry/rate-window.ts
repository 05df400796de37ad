import type { DataSource } from 'typeorm';
import { durationMs } from '../domain/duration.js';
import type { RateLimit } from '../platform/config/server.js';

/** When the call that is `$2` calls back leaves the window; null if there have been fewer. */
const FREE_AT = "w.calls[cardinality(w.calls) + 1 - $2::integer] + $3::float8 * interval '1 millisecond'";

const TAKE = `
INSERT INTO server_rate_windows AS w VALUES ($1, ARRAY[clock_timestamp()])
ON CONFLICT (server) DO UPDATE SET calls = (w.calls || clock_timestamp())[cardinality(w.calls) + 2 - $2::integer:]
WHERE coalesce(${FREE_AT} <= clock_timestamp(), true)
RETURNING server`;

const WAIT = `
SELECT ceil(extract(epoch FROM ${FREE_AT} - clock_timestamp()) * 1000)::integer AS ms
FROM server_rate_windows w WHERE server = $1`;

/**
 * 0 if a slot was taken; else nothing was, and it is the time until one is free. The window slides, on the database's
 * clock, so no span of `per` holds more than `calls` slots, however many workers ask.
 */
export async function takeSlot(database: DataSource, server: string, { calls, per }: RateLimit): Promise<number> {
  const values = [server, calls, durationMs(per)];
  if ((await database.query<unknown[]>(TAKE, values)).length > 0) return 0;
  const [wait] = await database.query<{ ms: number | null }[]>(WAIT, values);
  return Math.max(1, wait?.ms ?? 0);
}
