import type { DataSource } from 'typeorm';
import type { ServerOffer, Unusable } from '../domain/tool.js';
import type { Health } from './health.js';
import type { ServerReportRow } from './server.rows.js';

export const REPORT_EVERY_MS = 15_000;
/** With no word for this long, a queue's workers are taken to be away. */
export const STALE_MS = 4 * REPORT_EVERY_MS;
/** One worker's failure does not count while another has lately listed the tools. */
const OUTVOTED_MS = 2 * REPORT_EVERY_MS;

export interface Report {
  offer: ServerOffer;
  health?: Health;
}

type Read = ServerReportRow & { now: Date };

/** What the workers of task queues say of their servers, for the processes that cannot reach those. */
export class ServerReports {
  constructor(private readonly database: DataSource) {}

  async publish(server: string, queue: string, offer: ServerOffer, health: Health): Promise<void> {
    const [tools, failure] =
      offer.status === 'available' ? [JSON.stringify([...offer.tools.values()]), null] : [null, JSON.stringify(offer)];
    await this.database.query(
      `INSERT INTO server_reports AS r (server, task_queue, tools, listed_at, failure, health, reported_at)
       VALUES ($1, $2, $3, CASE WHEN $3::json IS NOT NULL THEN now() END, $4, $5, now())
       ON CONFLICT (server, task_queue) DO UPDATE SET
         tools = coalesce(excluded.tools, r.tools), listed_at = coalesce(excluded.listed_at, r.listed_at),
         failure = excluded.failure, health = excluded.health, reported_at = now()`,
      [server, queue, tools, failure, JSON.stringify(health)],
    );
  }

  async read(server: string, queue: string): Promise<Report> {
    const [row] = await this.database.query<Read[]>(
      'SELECT *, now() FROM server_reports WHERE server = $1 AND task_queue = $2',
      [server, queue],
    );
    return row ? { offer: offerIn(row), health: row.health } : { offer: unpublished(server, queue) };
  }
}

export function unpublished(server: string, queue: string): Unusable {
  const reason = `no worker has published the tools of "${server}"; start one with \`launchgate worker --task-queue ${queue}\``;
  return { status: 'unavailable', reason };
}

/** A stale list is still offered: the plan can wait for a worker, which checks each tool's pin before it calls. */
function offerIn({ server, task_queue, tools, listed_at, failure, reported_at, now }: Read): ServerOffer {
  const ageOf = (time: Date): number => now.getTime() - time.getTime();
  const silence =
    ageOf(reported_at) > STALE_MS
      ? `no worker of the task queue "${task_queue}" has reported since ${reported_at.toISOString()}`
      : undefined;
  if (!tools || !listed_at || (failure && ageOf(listed_at) > OUTVOTED_MS)) {
    const { status, reason } = failure ?? unpublished(server, task_queue);
    return { status, reason: `${reason} (${silence ?? `says a worker of the task queue "${task_queue}"`})` };
  }
  return {
    status: 'available',
    tools: new Map(tools.map((tool) => [tool.name.slice(server.length + 1), tool])),
    stale: silence && `the tool list of "${server}" may be out of date: ${silence}`,
  };
}
