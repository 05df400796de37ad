import { EventEmitter, setMaxListeners } from 'node:events';
import pg from 'pg';
import type { DataSource } from 'typeorm';
import type { PlanEvent } from '../domain/chain.js';
import type { Logger } from '../platform/log.js';
import { repeat, within, type Stoppable } from '../platform/timers.js';
import { eventsAfter } from './events.js';

/** A trigger on project_plan_events notifies this channel with the plan's id. */
const CHANNEL = 'launchgate_events';
const POLL_MS = 5000;
const BATCH = 500;

/** The one reader of new events. NOTIFY only wakes it: what it reads comes from the table, and it polls as well. */
export class Follower {
  private readonly news = new EventEmitter().setMaxListeners(0);
  private readonly stopping = new AbortController();
  private listener?: pg.Client;
  private keeper?: Stoppable;

  constructor(
    private readonly database: DataSource,
    private readonly databaseUrl: string,
    private readonly log: Logger,
  ) {}

  start(): void {
    setMaxListeners(0, this.stopping.signal);
    this.keeper = repeat('listening for events', 1000, this.log, () => this.listen());
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.keeper?.stop();
    await this.listener?.end();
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
        const events = await eventsAfter(this.database.manager, planId, seq, BATCH);
        seq = events.at(-1)?.seq ?? seq;
        yield events;
        if (events.length < BATCH) await within(POLL_MS, woken);
      }
    } finally {
      this.news.off(planId, onNews);
      for (const each of signals) each.removeEventListener('abort', onNews);
    }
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
    client.on('error', drop).on('notification', ({ payload }) => this.news.emit(String(payload)));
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
