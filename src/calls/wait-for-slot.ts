import { setTimeout as sleep } from 'node:timers/promises';
import type { ReadyCall } from './tool-caller.js';

/** Gives 0 once the call has its place within its server's rate limit, or else how long until one is free. */
export async function waitForSlot(takeSlot: ReadyCall['takeSlot'], patienceMs: number): Promise<number> {
  const giveUpAt = performance.now() + patienceMs;
  for (;;) {
    const waitMs = await takeSlot();
    if (waitMs === 0 || performance.now() + waitMs >= giveUpAt) return waitMs;
    await sleep(waitMs);
  }
}
