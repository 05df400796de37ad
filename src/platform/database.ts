import 'reflect-metadata';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import {
  DataSource,
  DefaultNamingStrategy,
  MigrationExecutor,
  QueryRunnerAlreadyReleasedError,
  QueryRunnerProviderAlreadyReleasedError,
  TransactionNotStartedError,
  type DataSourceOptions,
  type Table,
} from 'typeorm';
import { messageOf } from '../domain/refusal.js';
import { FairPool } from './fair-pool.js';
import type { Logger } from './log.js';

export type Schema = Pick<DataSourceOptions, 'entities' | 'migrations'>;

const MIGRATION_LOCK = 0x6c617567;

/** Names constraints as Postgres does, so that a migration is plain SQL and still matches the entities. */
class PostgresNames extends DefaultNamingStrategy {
  override primaryKeyName(table: Table | string): string {
    return `${this.getTableName(table)}_pkey`;
  }

  override foreignKeyName(table: Table | string, columns: string[]): string {
    return `${this.getTableName(table)}_${columns.join('_')}_fkey`;
  }
}

/** Between the pool and TypeORM nobody listens to a connection, and an unheard error ends the process. Its next statement fails instead. */
class HeardClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super(config);
    this.on('error', () => undefined);
  }
}

export async function openDatabase(url: string, schema: Schema, log: Logger, poolSize = 20): Promise<DataSource> {
  const database = new DataSource({
    type: 'postgres',
    driver: { ...pg, Pool: FairPool },
    url,
    ...schema,
    namingStrategy: new PostgresNames(),
    applicationName: 'launchgate',
    installExtensions: false,
    poolSize,
    // Left alone, the pool waits for ever, and a paused process holds its plan's lock for ever.
    connectTimeoutMS: 10_000,
    extra: {
      Client: HeardClient,
      // A new connection must sign in, and prepare its statements again.
      idleTimeoutMillis: 60_000,
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
      lock_timeout: 15_000,
      idle_in_transaction_session_timeout: 10_000,
      statement_timeout: 60_000,
    },
    poolErrorHandler: (error: unknown) => log.warn({ err: error }, 'lost a database connection'),
  });
  try {
    return await database.initialize();
  } catch (cause) {
    const where = URL.canParse(url) ? new URL(url).host : 'DATABASE_URL';
    throw new Error(`Cannot connect to Postgres at ${where}: ${messageOf(cause)}. Check DATABASE_URL.`, { cause });
  }
}

/** Returns the names of the migrations that it ran. Any number of processes may call it at once. */
export async function migrate(database: DataSource): Promise<string[]> {
  return database.transaction(async ({ queryRunner }) => {
    await queryRunner?.query('SET LOCAL lock_timeout = 0; SET LOCAL statement_timeout = 0');
    await queryRunner?.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
    // Whoever uses a table queues behind a migration that waits for it, so it gives up before they do.
    await queryRunner?.query("SET LOCAL lock_timeout = '5s'");
    const ran = await new MigrationExecutor(database, queryRunner).executePendingMigrations();
    return ran.map(({ name }) => name);
  });
}

export async function assertMigrated(database: DataSource): Promise<void> {
  const pending = await new MigrationExecutor(database).getPendingMigrations();
  if (pending.length > 0) throw new Error('The database is not up to date. Run `launchgate migrate` first.');
}

/** Connection lost, server starting or stopping, out of resources, or a lock, deadlock or slow statement that may pass. */
const PASSING_CODE = /^(08|53|57P|57014|40|55P03|25P03|25006|E[A-Z_]+$)/;
/** The driver gives these no code. */
const PASSING_MESSAGE = /^(connection terminated|timeout (exceeded|expired)|client .* is not queryable)/i;
/** What TypeORM throws in place of the cause, once a connection has been lost between two statements. */
const AFTER_LOSS = [
  TransactionNotStartedError,
  QueryRunnerAlreadyReleasedError,
  QueryRunnerProviderAlreadyReleasedError,
];

export function isDatabaseAway(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code } = error as { code?: unknown };
  return (
    (typeof code === 'string' && !code.startsWith('ERR_') && PASSING_CODE.test(code)) ||
    PASSING_MESSAGE.test(error.message) ||
    AFTER_LOSS.some((kind) => error instanceof kind)
  );
}

/** Keeps trying while the database is away. `work` must be safe to repeat: a commit can be lost after it landed. */
export async function persist<T>(log: Logger, work: () => Promise<T>): Promise<T> {
  for (let tries = 0; ; tries++) {
    try {
      return await work();
    } catch (error) {
      if (!isDatabaseAway(error)) throw error;
      if (tries % 30 === 0) log.warn({ err: error }, 'the database is away; trying again');
      await sleep(Math.min(100 * 2 ** tries, 1000));
    }
  }
}
