import type { DataSource } from 'typeorm';
import { STALE_MS } from './server-reports.js';

/** The data folders that have workers, by their task queues. An API in a cluster shares a folder with none. */
export class WorkerHosts {
  constructor(private readonly database: DataSource) {}

  /** Workers with no lasting disk leave a row at each start, which is cleared here. */
  async announce(queue: string): Promise<void> {
    await this.database.query(
      `WITH cleared AS (DELETE FROM worker_hosts WHERE last_seen_at < now() - interval '30 days' AND task_queue <> $1)
       INSERT INTO worker_hosts VALUES ($1, now(), now()) ON CONFLICT (task_queue) DO UPDATE SET last_seen_at = now()`,
      [queue],
    );
  }

  /**
   * The best place for new state comes first: the folder `own`, then the one that has been known longest, so that all
   * APIs agree. A worker that restarts keeps its place.
   */
  async served(own: string | undefined): Promise<string[]> {
    const rows = await this.database.query<{ task_queue: string }[]>(
      `SELECT task_queue FROM worker_hosts WHERE last_seen_at > now() - $1 * interval '1 ms'
       ORDER BY task_queue = $2 DESC, first_seen_at, task_queue`,
      [STALE_MS, own ?? ''],
    );
    return rows.map(({ task_queue }) => task_queue);
  }
}
