import { setTimeout as sleep } from 'node:timers/promises';

/** The first truthy value that `probe` gives. The limit only keeps a broken test from hanging. */
export async function until(what, probe, seconds = 90) {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await sleep(50)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`gave up waiting for ${typeof what === 'function' ? what() : what}`);
}
