import type pg from 'pg';
import type { DataSource } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import { changeOfIdentity, hasGoneBack, type Identity } from '../domain/database-identity.js';
import type { Plans } from '../plans/plans.js';
import { holdUnfinished, lockRestores, noteRestore, stampIdentity } from '../plans/restores.js';
import type { Logger } from '../platform/log.js';
import { repeat, type Stoppable } from '../platform/timers.js';

/** Behind a pooler, or under a restore in place, no connection breaks. */
const LOOK_EVERY_MS = 5000;

const LOOK = `SELECT launchgate_identity() AS identity, (SELECT facts FROM database_identity) AS known, clock_timestamp() AS at,
                     EXISTS (SELECT FROM restores WHERE held_at IS NULL) AS is_half_held`;

interface Look {
  identity: Identity;
  known: Identity | null;
  at: Date;
  is_half_held: boolean;
}

/**
 * Notices that the database is a copy, or has gone back. A restore or a failover breaks every connection, and the pool
 * hands out no new one until the plans are held: so no step can be claimed first, and a step pays nothing for it.
 */
export class RestoreWatch {
  private last?: Look;
  private holding?: Promise<void>;
  private loop?: Stoppable;

  /** `withOwnPool` lends the plans on connections that do not wait for this watch. */
  constructor(
    private readonly database: DataSource,
    private readonly withOwnPool: (work: (plans: Plans) => Promise<void>) => Promise<void>,
    private readonly log: Logger,
  ) {}

  /** Resolves once it is safe to run steps. */
  async start(): Promise<void> {
    const look = (): Promise<void> => this.check(() => this.database.query<Look[]>(LOOK));
    const first = await this.database.query<Look[]>(LOOK);
    if (!first[0]?.known) await stampIdentity(this.database.manager);
    await look();

    const { options } = (this.database.driver as PostgresDriver).master as pg.Pool;
    const onConnect = (client: pg.ClientBase): unknown => this.check(async () => (await client.query<Look>(LOOK)).rows);
    options.onConnect = onConnect;
    this.loop = repeat('looking for a restore', LOOK_EVERY_MS, this.log, look);
  }

  async stop(): Promise<void> {
    await this.loop?.stop();
  }

  private async check(read: () => Promise<Look[]>): Promise<void> {
    // Taken first: of two looks at once, the later answer may be the older.
    const earlier = this.last;
    const [look] = await read();
    if (!look) return;
    const wentBackSince = earlier && hasGoneBack(earlier.identity, look.identity) ? earlier.at : undefined;
    if (wentBackSince || look.is_half_held || causeIn(look))
      await (this.holding ??= this.hold(wentBackSince).finally(() => (this.holding = undefined)));
    this.last = look;
  }

  private hold(wentBackSince?: Date): Promise<void> {
    return this.withOwnPool(async (plans) => {
      const restore = await plans.database.transaction(async (sql) => {
        await lockRestores(sql);
        const [look] = await sql.query<[Look]>(LOOK);
        const cause = causeIn(look);
        if (cause) return noteRestore(sql, cause);
        const shorter = "Postgres's log is shorter than it was, as after a restore from a snapshot";
        return wentBackSince && noteRestore(sql, shorter, wentBackSince);
      });
      if (restore) {
        const about = { restore: restore.number, cause: restore.cause };
        this.log.warn(about, 'the database may have been restored; unfinished plans are held, and schedules paused');
      }
      await holdUnfinished(plans);
    });
  }
}

function causeIn({ known, identity }: Look): string | undefined {
  return known ? changeOfIdentity(known, identity) : undefined;
}
