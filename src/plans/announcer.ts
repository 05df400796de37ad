import { write, type Transactions } from '../platform/transactions.js';
import type { PlanChange } from './plan-change.js';

/** A notice on it is the id of a plan that has new events. */
export const CHANNEL = 'launchgate_events';
const GATHER_MS = 100;
const NOTIFY = 'SELECT pg_notify($1, id) FROM unnest($2::text[]) id';

/**
 * Tells followers which plans have new events. Postgres commits transactions that notify one at a time, and each wakes
 * every API, so the news of plans that are running is gathered. What a crash loses, the followers' poll finds.
 */
export class Announcer {
  private readonly gathered = new Set<string>();
  private timer?: NodeJS.Timeout;

  constructor(private readonly transactions: Transactions) {}

  /** Someone may be waiting for a plan to end, or to need a person. */
  async beforeCommit(change: PlanChange): Promise<void> {
    if (change.events.length > 0 && !isRunning(change)) await write(change.sql, NOTIFY, [CHANNEL, [change.plan.id]]);
  }

  afterCommit(change: PlanChange): void {
    if (change.events.length === 0) return;
    if (!isRunning(change)) return void this.gathered.delete(change.plan.id);
    this.gathered.add(change.plan.id);
    this.timer ??= setTimeout(() => this.send(), GATHER_MS).unref();
  }

  private send(): void {
    const ids = [...this.gathered];
    this.gathered.clear();
    this.timer = undefined;
    if (ids.length > 0) this.transactions.loosely((sql) => write(sql, NOTIFY, [CHANNEL, ids])).catch(() => undefined);
  }
}

function isRunning({ plan }: PlanChange): boolean {
  return plan.status === 'approved' || plan.status === 'executing';
}
