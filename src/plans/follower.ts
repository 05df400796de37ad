import { EventEmitter, setMaxListeners } from 'node:events';
import pg from 'pg';
import type { PlanEvent } from '../domain/chain.js';
import type { Logger } from '../platform/log.js';
import { repeat, within, type Stoppable } from '../platform/timers.js';
import { CHANNEL } from './announcer.js';
import { Cursors } from './cursors.js';
import { inBatches, oneByOne, type BatchSubscription, type Subscription } from './deliveries.js';
import { eventsAfter } from './events.js';
import type { Plans } from './plans.js';

const POLL_MS = 5000;
const BATCH = 500;

const ANY_PLAN = Symbol('any plan');
const SUBSCRIPTION_TICK_MS = 500;

/** The one reader of new events. NOTIFY only wakes it: what it reads comes from the table, and it polls as well. */
export class Follower {
  /** Of this process's subscriptions. */
  readonly names: string[] = [];
  private readonly news = new EventEmitter().setMaxListeners(0);
  private readonly stopping = new AbortController();
  private listener?: pg.Client;
  private readonly loops: Stoppable[] = [];

  constructor(
    private readonly plans: Pick<Plans, 'database' | 'transactions'>,
    private readonly databaseUrl: string,
    private readonly log: Logger,
  ) {}

  start(): void {
    setMaxListeners(0, this.stopping.signal);
    this.loops.push(repeat('listening for events', 1000, this.log, () => this.listen()));
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.loops.splice(0).map((loop) => loop.stop()));
    await this.listener?.end();
    this.listener = undefined;
  }

  /** The plan's events after `after`, in order and in batches, until `signal`. An empty batch says "still here". */
  async *follow(planId: string, after: number, signal: AbortSignal): AsyncGenerator<PlanEvent[]> {
    const signals = [signal, this.stopping.signal];
    let wake = (): void => undefined;
    const onNews = (): void => wake();
    this.news.on(planId, onNews);
    for (const each of signals) each.addEventListener('abort', onNews);
    try {
      for (let seq = after; !signals.some(({ aborted }) => aborted);) {
        const woken = new Promise<void>((resolve) => (wake = resolve));
        const events = await this.plans.transactions.loosely((sql) => eventsAfter(sql, planId, seq, BATCH));
        seq = events.at(-1)?.seq ?? seq;
        yield events;
        if (events.length < BATCH) await within(POLL_MS, woken);
      }
    } finally {
      this.news.off(planId, onNews);
      for (const each of signals) each.removeEventListener('abort', onNews);
    }
  }

  /**
   * `follow` for many plans, with its place kept in the database. Each wanted event is handled at least
   * once, in order within its plan, by one of the processes that subscribe under this name.
   */
  async subscribe(subscription: Subscription | BatchSubscription): Promise<void> {
    const cursors = new Cursors(this.plans.database.manager, subscription);
    await cursors.register();
    this.names.push(subscription.name);
    const context = { cursors, stopping: this.stopping.signal, log: this.log };
    const deliver = 'handle' in subscription ? oneByOne(subscription, context) : inBatches(subscription, context);
    let catchUpAt = 0;
    this.news.on(ANY_PLAN, () => (catchUpAt = 0));
    const work = async (): Promise<void> => {
      while (!this.stopping.signal.aborted) {
        if (performance.now() >= catchUpAt) {
          catchUpAt = performance.now() + POLL_MS;
          if (await cursors.catchUp()) catchUpAt = 0;
        }
        if (!(await deliver())) return;
      }
    };
    this.loops.push(repeat(subscription.name, SUBSCRIPTION_TICK_MS, this.log, work));
  }

  private async listen(): Promise<void> {
    if (this.listener) return;
    const client = new pg.Client({
      connectionString: this.databaseUrl,
      keepAlive: true,
      connectionTimeoutMillis: 5000,
    });
    const drop = (): void => {
      if (this.listener === client) this.listener = undefined;
      client.end().catch(() => undefined);
    };
    client.on('error', drop).on('notification', ({ payload }) => {
      this.news.emit(String(payload));
      this.news.emit(ANY_PLAN);
    });
    try {
      await client.connect();
      await client.query(`LISTEN ${CHANNEL}`);
      this.listener = client;
    } catch (error) {
      drop();
      throw error;
    }
  }
}
