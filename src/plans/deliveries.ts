import type { PlanEvent } from '../domain/chain.js';
import { messageOf } from '../domain/refusal.js';
import type { Logger } from '../platform/log.js';
import { movePast, stay, type Cursors, type Interest } from './cursors.js';
import type { CursorRow } from './tables/index.js';

const HANDLING_MS = 15_000;
const LEASE_MS = 2 * HANDLING_MS;

const PLANS_AT_ONCE = 16;
const LONGEST_WAIT_OF_PLAN_MS = 3_600_000;

const EVENTS_IN_BATCH = 500;
const PLANS_IN_BATCH = 50;
const LONGEST_WAIT_OF_BATCH_MS = 15_000;
const REMINDER_MS = 600_000;

/** A failure is its plan's: the other plans go on. */
export interface Subscription extends Interest {
  /** Rejects to get the event again later. It must end when `signal` says so. */
  handle(event: PlanEvent, signal: AbortSignal): Promise<void>;
}

/** A failure is the destination's: all plans wait, so an outage costs one try at a time however many are behind. */
export interface BatchSubscription extends Interest {
  /** Like `handle`, for the events of several plans. Each plan's are in order. */
  handleBatch(events: PlanEvent[], signal: AbortSignal): Promise<void>;
}

interface Context {
  cursors: Pick<Cursors, 'take' | 'read' | 'release'>;
  stopping: AbortSignal;
  log: Logger;
}

/** Hands over some of what is due. False when there is no use in asking again at once. */
type Deliver = () => Promise<boolean>;

export function oneByOne(subscription: Subscription, { cursors, stopping, log }: Context): Deliver {
  const deliverNext = async (cursor: CursorRow, events: PlanEvent[]): Promise<void> => {
    const event = events.find(({ plan_id }) => plan_id === cursor.plan_id);
    let move = movePast(cursor, events);
    try {
      if (event) await inTime(stopping, (signal) => subscription.handle(event, signal));
    } catch (error) {
      move = stay(cursor, backoff(cursor.failures, LONGEST_WAIT_OF_PLAN_MS));
      const { plan_id, failures, waitMs } = move;
      const about = { plan_id, seq: event?.seq, failures, wait_ms: waitMs, reason: messageOf(error) };
      log.warn(about, `${subscription.name} failed; it will be tried again`);
    }
    await cursors.release([move]);
  };
  return async () => {
    const taken = await cursors.take(PLANS_AT_ONCE, LEASE_MS);
    if (taken.length === 0) return false;
    const events = await cursors.read(taken, 1);
    await Promise.all(taken.map((cursor) => deliverNext(cursor, events)));
    return true;
  };
}

/** After a failure a batch is one event, and grows again: one that was too much for its time cannot fail for ever. */
export function inBatches(subscription: BatchSubscription, { cursors, stopping, log }: Context): Deliver {
  let [size, failures, dueAt] = [EVENTS_IN_BATCH, 0, 0];
  /** Set from a failure until nothing is left to deliver. */
  let warnedAt: number | undefined;

  const fail = (error: unknown): void => {
    const now = performance.now();
    [size, dueAt] = [1, now + backoff(failures++, LONGEST_WAIT_OF_BATCH_MS)];
    if (stopping.aborted || (warnedAt !== undefined && now - warnedAt < REMINDER_MS)) return;
    warnedAt = now;
    log.warn({ reason: messageOf(error) }, `${subscription.name} failed; its events are kept, and will be tried again`);
  };
  return async () => {
    if (performance.now() < dueAt) return false;
    const taken = await cursors.take(Math.min(size, PLANS_IN_BATCH), LEASE_MS);
    if (taken.length === 0) {
      // While this process has had no success, the cursors may only be in another's hands.
      if (warnedAt !== undefined && failures === 0) {
        warnedAt = undefined;
        log.info(`${subscription.name} has caught up`);
      }
      return false;
    }
    const events = await cursors.read(taken, Math.floor(size / taken.length));
    try {
      if (events.length > 0) await inTime(stopping, (signal) => subscription.handleBatch(events, signal));
    } catch (error) {
      fail(error);
      await cursors.release(taken.map((cursor) => stay(cursor, 0)));
      return false;
    }
    [size, failures] = [Math.min(size * 8, EVENTS_IN_BATCH), 0];
    await cursors.release(taken.map((cursor) => movePast(cursor, events)));
    return true;
  };
}

function backoff(earlierFailures: number, longestMs: number): number {
  return Math.round(Math.min(1000 * 2 ** earlierFailures, longestMs) * (1 - Math.random() / 5));
}

/** The signal comes well before the lease ends, so that no other process takes the plan meanwhile. */
async function inTime(stopping: AbortSignal, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const handling = new AbortController();
  const stop = (): void => handling.abort(new Error('Launchgate is stopping'));
  const timer = setTimeout(() => handling.abort(new Error(`no answer within ${HANDLING_MS / 1000} s`)), HANDLING_MS);
  if (stopping.aborted) stop();
  stopping.addEventListener('abort', stop);
  try {
    await work(handling.signal);
  } finally {
    clearTimeout(timer);
    stopping.removeEventListener('abort', stop);
  }
}
