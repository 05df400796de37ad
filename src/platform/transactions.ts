import pg from 'pg';
import { QueryResult, type DataSource, type EntityManager } from 'typeorm';
import { sendBatch, type Answer, type Statement } from './batch.js';

type Work<T> = (sql: EntityManager) => Promise<T>;

/**
 * A plan that is kept may have been made while a table was small, so none may read a whole table. JIT is off because
 * forbidding that inflates the estimates that would turn it on.
 */
const PLANNING = `SELECT set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true),
                         set_config('plan_cache_mode', $1, true)`;

const outboxes = new WeakMap<EntityManager, Outbox>();

/**
 * Transactions with as few round trips as their work allows. Statements that are begun together, as in `Promise.all`,
 * travel together. BEGIN and each `write` go along with whatever is next waited for, at the latest with COMMIT.
 *
 * Each statement is planned once on a connection, for all values. So this is for rows that are found by their key, and
 * not for searches, whose best plan depends on what is asked.
 */
export class Transactions {
  constructor(
    private readonly database: DataSource,
    private readonly keepsPrepared: boolean,
  ) {}

  /** Commits all that `work` writes, or none of it. */
  atomically<T>(work: Work<T>): Promise<T> {
    return this.run(work, 'BEGIN');
  }

  /** All that `work` reads is as it was at one moment. */
  atOneMoment<T>(work: Work<T>): Promise<T> {
    return this.run(work, 'BEGIN ISOLATION LEVEL REPEATABLE READ');
  }

  /** For reads that need not agree with each other, and so can do without a round trip for COMMIT. */
  loosely<T>(work: Work<T>): Promise<T> {
    return this.run(work);
  }

  /** `work` runs a second time if a migration has changed a prepared statement's columns, or a pooler has lost it. */
  private async run<T>(work: Work<T>, begin?: string): Promise<T> {
    const lease = this.database.createQueryRunner();
    const connect = (): Promise<pg.ClientBase> => lease.connect();
    const attempt = async (): Promise<T> => {
      const outbox = new Outbox(connect, this.keepsPrepared, begin);
      try {
        const result = await work(this.managerOf(outbox));
        await outbox.commit();
        return result;
      } catch (error) {
        await outbox.rollBack();
        throw error;
      }
    };
    try {
      // So that `work` may time itself. Loose reads often turn out to be none, and then take no connection.
      if (begin) await connect();
      return await attempt().catch((error: unknown) => {
        if (!isStale(error)) throw error;
        return attempt();
      });
    } finally {
      await lease.release();
    }
  }

  private managerOf(outbox: Outbox): EntityManager {
    const { manager } = Object.assign(this.database.createQueryRunner(), {
      query: async (text: string, values?: unknown[], isStructured = false) =>
        asTypeOrmResult(await outbox.ask({ text, values }), isStructured),
      // TypeORM must know of the transaction, or it would begin and commit one of its own.
      isTransactionActive: true,
      transactionDepth: 1,
    });
    outboxes.set(manager, outbox);
    return manager;
  }
}

/** A statement whose answer nobody needs. Within `Transactions` it is not waited for; its failure fails the whole. */
export async function write(sql: EntityManager, text: string, values?: unknown[]): Promise<void> {
  const outbox = outboxes.get(sql);
  if (outbox) outbox.add({ text, values });
  else await sql.query(text, values);
}

/** One transaction's statements that have not been sent yet. Once a batch has failed, nothing more is sent. */
class Outbox {
  private unsent: Statement[] = [];
  private next?: Promise<Answer[]>;
  private last: Promise<unknown> = Promise.resolve();
  private hasBegun = false;
  private isOver = false;

  constructor(
    private readonly connect: () => Promise<pg.ClientBase>,
    private readonly keepsPrepared: boolean,
    private readonly begin?: string,
  ) {}

  /** Returns the statement's place in the next batch. */
  add(statement: Statement): number {
    if (this.isOver) throw new Error('the transaction has ended');
    if (!this.hasBegun) {
      if (this.begin) this.unsent.push({ text: this.begin });
      this.unsent.push({ text: PLANNING, values: [this.keepsPrepared ? 'force_generic_plan' : 'auto'] });
      this.hasBegun = true;
    }
    return this.unsent.push(statement) - 1;
  }

  async ask(statement: Statement): Promise<Answer> {
    const place = this.add(statement);
    return (await this.sendSoon())[place] as Answer;
  }

  async commit(): Promise<void> {
    if (this.begin) this.add({ text: 'COMMIT' });
    this.isOver = true;
    await (this.unsent.length > 0 ? this.sendSoon() : this.last);
  }

  /** A connection that is lost has rolled back by itself. */
  async rollBack(): Promise<void> {
    this.isOver = true;
    await this.last.catch(() => undefined);
    if (this.begin) await (await this.connect()).query('ROLLBACK').catch(() => undefined);
  }

  /** The tick comes once every promise that can go on without Postgres has added its statements. */
  private sendSoon(): Promise<Answer[]> {
    this.last = this.next ??= this.last.then(this.connect).then(async (client) => {
      await new Promise((resolve) => process.nextTick(resolve));
      const statements = this.unsent;
      this.unsent = [];
      this.next = undefined;
      // With no BEGIN, each batch is a transaction of its own.
      this.hasBegun = this.begin !== undefined;
      return sendBatch(client, statements, this.keepsPrepared);
    });
    return this.next;
  }
}

function asTypeOrmResult({ command, rows, count }: Answer, isStructured: boolean): unknown {
  const raw = command === 'UPDATE' || command === 'DELETE' ? [rows, count] : rows;
  return isStructured ? Object.assign(new QueryResult(), { raw, records: rows, affected: count }) : raw;
}

/** "cached plan must not change result type", or "prepared statement does not exist". */
function isStale(error: unknown): boolean {
  return error instanceof pg.DatabaseError && (error.routine === 'RevalidateCachedQuery' || error.code === '26000');
}
