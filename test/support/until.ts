import { setTimeout as sleep } from 'node:timers/promises';

/** It only keeps a broken test from hanging. */
export const PATIENCE_MS = 90_000;

/**
 * The first truthy value that `probe` gives.
 * A long wait probes less often, so that tests which wait together do not starve what they wait for.
 */
export async function until(what, probe, seconds = PATIENCE_MS / 1000) {
  const begun = Date.now();
  for (let waited = 0; waited < seconds * 1000; waited = Date.now() - begun) {
    const value = await probe();
    if (value) return value;
    await sleep(Math.min(50 + waited / 10, 500));
  }
  throw new Error(`gave up waiting for ${typeof what === 'function' ? what() : what}`);
}
