import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';

/**
 * How many rows and index entries Postgres has read from our tables. Unlike a time, it is the same on any machine.
 * A session reports its counts when it ends, so stop the service first.
 */
export async function rowsRead(connectionString) {
  const client = new pg.Client({ connectionString });
  await client.connect();
  try {
    const ours = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'launchgate'";
    for (let waits = 0; (await client.query(ours)).rowCount > 0; waits++, await sleep(50))
      if (waits > 600) throw new Error('the service is still connected');
    const { rows } = await client.query(
      `SELECT (SELECT sum(seq_tup_read) FROM pg_stat_user_tables) + (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes) AS read`,
    );
    return Number(rows[0].read);
  } finally {
    await client.end();
  }
}
