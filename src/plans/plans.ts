import { EventEmitter } from 'node:events';
import type { DataSource, EntityManager } from 'typeorm';
import { z } from 'zod';
import { isAmong, type Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import { UnknownKey } from '../platform/cipher.js';
import type { Config } from '../platform/config/load-config.js';
import { KeyedQueue } from '../platform/keyed-queue.js';
import { insertRows, selectRows, usualColumns } from '../platform/rows.js';
import { Transactions } from '../platform/transactions.js';
import { Announcer } from './announcer.js';
import { PlanChange } from './plan-change.js';
import type { Signer } from './signer.js';
import { PlanRow, RunRow } from './tables/index.js';
import type { Vault } from './vault.js';

/** A person, or a part of the service such as `system:worker`. */
export type Changer = Principal | `system:${string}`;

const PlanId = z.guid();

/** The owner of every project_plan* table. All writes go through `change`. */
export class Plans extends EventEmitter<{ owed: [RunRow]; committed: [PlanChange] }> {
  readonly transactions: Transactions;
  private readonly announcer: Announcer;
  private readonly queue = new KeyedQueue();

  constructor(
    readonly database: DataSource,
    readonly vault: Vault,
    readonly signer: Signer,
    private readonly config: Config,
  ) {
    super();
    this.transactions = new Transactions(database, config.file.database.prepared_statements);
    this.announcer = new Announcer(this.transactions);
  }

  /**
   * Locks the plan, and commits what `work` changes together with the events that it records. `work` does no I/O but
   * through `change.sql`, and may be run again after a rollback. Changes to one plan wait here for each other, so a
   * busy plan holds one connection.
   */
  change<T>(actor: Changer, id: string, work: (change: PlanChange) => T | Promise<T>): Promise<T> {
    return this.changeWith(actor, id, nothing, work);
  }

  /** Like `change`. `read` runs under the lock, and in the round trip that takes it. */
  changeWith<Read, T>(
    actor: Changer,
    id: string,
    read: (sql: EntityManager) => Promise<Read>,
    work: (change: PlanChange, read: Read) => T | Promise<T>,
  ): Promise<T> {
    return this.queue.run(id, () => this.transact(actor, id, read, work));
  }

  /** Like `change`, for a plan that does not exist yet. */
  create<T>(actor: Principal, plan: PlanRow, work: (change: PlanChange) => Promise<T>): Promise<T> {
    return this.transact(actor, plan.id, nothing, work, plan);
  }

  /** Reads a plan and its parts as they were at one moment. */
  read<T>(actor: Changer, id: string, work: (plan: PlanRow, sql: EntityManager) => T | Promise<T>): Promise<T> {
    return this.transactions.atOneMoment(async (sql) => work((await this.load(sql, actor, validId(id), '')).plan, sql));
  }

  private async transact<Read, T>(
    actor: Changer,
    id: string,
    read: (sql: EntityManager) => Promise<Read>,
    work: (change: PlanChange, read: Read) => T | Promise<T>,
    fresh?: PlanRow,
  ): Promise<T> {
    const [result, done] = await this.transactions.atomically(async (sql) => {
      if (fresh) await insertRows(sql, PlanRow, [fresh]);
      const begunAt = performance.now();
      // Each statement sees what was committed when it began, so those after the lock see all that came before it.
      const [{ plan, now }, runs, alsoRead] = await Promise.all([
        this.load(sql, actor, validId(id), 'FOR NO KEY UPDATE'),
        fresh ? [] : readLatestRun(sql, id),
        read(sql),
      ]);
      const subject = typeof actor === 'string' ? actor : actor.subject;
      const tenant = this.config.tenant(plan.tenant);
      const { vault, signer } = this;
      const secrets = typeof actor === 'string' ? undefined : await vault.secretsOf(sql, plan).catch(asUnreadable);
      const change = new PlanChange(plan, { sql, actor: subject, now, begunAt, tenant, vault, signer, secrets }, runs);
      const value = await work(change, alsoRead);
      await change.write();
      await this.announcer.beforeCommit(change);
      return [value, change] as const;
    });
    this.announcer.afterCommit(done);
    this.emit('committed', done);
    for (const run of done.woken) this.emit('owed', run);
    return result;
  }

  private async load(
    sql: EntityManager,
    actor: Changer,
    id: string,
    lock: string,
  ): Promise<{ plan: PlanRow; now: Date }> {
    // The clock is read outside the subquery, and so after any wait for the lock. `recordHorizon` rests on that.
    const query = `SELECT *, clock_timestamp() AS now FROM (SELECT ${usualColumns(sql, PlanRow)} FROM project_plans WHERE id = $1 ${lock}) plan`;
    const [row] = await sql.query<(PlanRow & { now: Date })[]>(query, [id]);
    if (!row || (typeof actor !== 'string' && !mayRead(actor, row))) throw noSuchPlan();
    const { now, ...plan } = row;
    return { plan, now };
  }
}

const nothing = (): Promise<void> => Promise.resolve();

function noSuchPlan(): Refusal {
  return new Refusal('not_found', 'There is no such plan. GET /v1/projects lists those that you may read.');
}

function validId(id: string): string {
  if (!PlanId.safeParse(id).success) throw noSuchPlan();
  return id;
}

function readLatestRun(sql: EntityManager, planId: string): Promise<RunRow[]> {
  return selectRows(sql, RunRow, 'plan_id = $1 AND number = (SELECT run FROM project_plans WHERE id = $1)', [planId]);
}

/** A plan whose key is lost can still be cancelled or rejected. */
export function asUnreadable(error: unknown): 'unreadable' {
  if (error instanceof UnknownKey) return 'unreadable';
  throw error;
}

function mayRead(actor: Principal, plan: PlanRow): boolean {
  return plan.tenant === actor.tenant && (plan.requester === actor.subject || isAmong(actor, plan.readers));
}

/** `mayRead` as SQL over `project_plans AS plan`. It uses the parameters $1 to $4. */
export function readableBy({ tenant, subject, groups, roles }: Principal): {
  condition: string;
  parameters: unknown[];
} {
  return {
    condition: 'plan.tenant = $1 AND (plan.readers IS NULL OR plan.requester = $2 OR plan.readers && $3 OR $4)',
    parameters: [tenant, subject, groups, roles.includes('admin')],
  };
}
