import { once } from 'node:events';
import pg from 'pg';
import { z } from 'zod';
import { AnswerLost, AnswerUnusable, NeverSent, reasonOf } from '../call-failures.js';
import type { PostgresSettings } from './settings.js';

const CONNECT_MS = 10_000;
const MOST_BYTES = 4 * 2 ** 20;
/** A wrong password, user or database. Waiting would not mend it. */
const TURNED_DOWN = /^(28|3D|42501)/;
/** The connection broke, or the server is going down: it may have committed first. */
const CUT_OFF = /^(08(?!P01)|57P)/;
/** The driver would make objects of these, in the time zone of this machine. */
const KEPT_AS_TEXT: number[] = (['DATE', 'TIMESTAMP', 'INTERVAL', 'BYTEA'] as const).map(
  (type) => pg.types.builtins[type],
);

export const StatementResult = z.object({
  rows: z.array(z.record(z.string(), z.unknown())),
  count: z.int().describe('Of the rows that it returned or changed'),
});
type StatementResult = z.infer<typeof StatementResult>;

export interface Statement {
  text: string;
  values: unknown[];
  isRead: boolean;
}

/** One statement on a connection of its own, so that it is certain whether it was sent. */
export async function runStatement(
  settings: PostgresSettings,
  statement: Statement,
  signal: AbortSignal,
): Promise<StatementResult> {
  const url = new URL(settings.url);
  url.password = encodeURIComponent(settings.password ?? '');
  const client = new pg.Client({
    connectionString: url.href,
    connectionTimeoutMillis: CONNECT_MS,
    fallback_application_name: 'launchgate tool',
  }).on('error', () => undefined);
  for (const type of KEPT_AS_TEXT) client.setTypeParser(type, String);
  try {
    await open(client, settings, statement).catch((error: unknown) => {
      const message = `cannot connect to Postgres at ${url.host}: ${reasonOf(error)}`;
      throw error instanceof pg.DatabaseError && TURNED_DOWN.test(error.code ?? '')
        ? new Error(message)
        : new NeverSent(message);
    });
    return await send(client, statement, signal);
  } finally {
    await client.end();
  }
}

async function open(client: pg.Client, { statement_timeout }: PostgresSettings, { isRead }: Statement): Promise<void> {
  await client.connect();
  await client.query("SELECT set_config('statement_timeout', $1, false)", [statement_timeout]);
  if (isRead) await client.query('SET default_transaction_read_only = on');
}

async function send(client: pg.Client, { text, values }: Statement, signal: AbortSignal): Promise<StatementResult> {
  // The extended protocol takes one statement only.
  const query = new pg.Query({ text, values, queryMode: 'extended' } as pg.QueryConfig);
  const rows: StatementResult['rows'] = [];
  let bytes = 0;
  query.on('row', (row) => {
    const json = JSON.stringify(row);
    bytes += Buffer.byteLength(json);
    if (bytes <= MOST_BYTES) rows.push(JSON.parse(json) as Record<string, unknown>);
  });
  client.query(query.on('error', () => undefined));
  const [{ rowCount }] = (await once(query, 'end', { signal }).catch((error: unknown) => {
    if (error instanceof pg.DatabaseError && !CUT_OFF.test(error.code ?? '')) throw error;
    throw new AnswerLost(`Postgres gave no answer: ${reasonOf(error)}`);
  })) as [pg.QueryResult];
  if (bytes > MOST_BYTES) throw new AnswerUnusable('the rows are larger than 4 MiB');
  return { rows, count: rowCount ?? 0 };
}
