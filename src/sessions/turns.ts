import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { DataSource } from 'typeorm';
import { Refusal } from '../domain/refusal.js';
import { KeyedQueue } from '../platform/keyed-queue.js';
import type { Logger } from '../platform/log.js';
import { repeat } from '../platform/timers.js';

const LEASE_MS = 10_000;
const LOOK_AGAIN_MS = 100;
const PATIENCE_MS = 45_000;

/**
 * One message of a session at a time, across all API processes, so that each sees what the one before it made.
 * It is a lease and not a lock: a turn may wait long for its plan, and must hold no connection meanwhile.
 */
export class Turns {
  private readonly queue = new KeyedQueue();

  constructor(
    private readonly database: DataSource,
    private readonly log: Logger,
  ) {}

  take<T>(sessionId: string, work: () => Promise<T>): Promise<T> {
    const giveUpAt = performance.now() + PATIENCE_MS;
    return this.queue.run(sessionId, async () => {
      const turn = randomUUID();
      await this.awaitLease(sessionId, turn, giveUpAt);
      const renewal = repeat('keeping a turn', LEASE_MS / 3, this.log, async () => {
        await this.lease(sessionId, turn);
      });
      try {
        return await work();
      } finally {
        await renewal.stop();
        // A lease that cannot be given back runs out.
        await this.database
          .query('UPDATE sessions SET turn = NULL WHERE id = $1 AND turn = $2', [sessionId, turn])
          .catch(() => undefined);
      }
    });
  }

  private async awaitLease(sessionId: string, turn: string, giveUpAt: number): Promise<void> {
    while (performance.now() < giveUpAt) {
      if (await this.lease(sessionId, turn)) return;
      await sleep(LOOK_AGAIN_MS);
    }
    throw new Refusal('invalid_state', 'The session is still busy with earlier messages. Send this one again.');
  }

  private async lease(sessionId: string, turn: string): Promise<boolean> {
    const [, taken] = await this.database.query<[unknown, number]>(
      `UPDATE sessions SET turn = $2, turn_expires_at = now() + $3 * interval '1 millisecond'
       WHERE id = $1 AND (turn IS NULL OR turn = $2 OR turn_expires_at < now())`,
      [sessionId, turn, LEASE_MS],
    );
    return taken === 1;
  }
}
