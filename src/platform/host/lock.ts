import { readlink, rm, symlink } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode, unlessMissing } from './files.js';
import { isAlive, thisProcess } from './processes.js';

export type LockAttempt = { release: () => Promise<void> } | { heldBy: number };

/**
 * A lock between the processes of one machine. It is a link that names its holder, so it is taken in one step, and it
 * is free the moment that its holder dies: there is no time-out to wait for after kill -9.
 */
export async function tryLock(path: string): Promise<LockAttempt> {
  const self = await thisProcess();
  for (;;) {
    try {
      await symlink(`${self.pid}@${self.started}`, path);
      return { release: () => rm(path, { force: true }) };
    } catch (error) {
      if (errorCode(error) !== 'EEXIST') throw error;
    }
    const holder = await unlessMissing(readlink(path));
    if (holder === undefined) continue;
    const [pid, started = ''] = holder.split('@');
    if (await isAlive({ pid: Number(pid), started })) return { heldBy: Number(pid) };
    // Two may find the same dead holder; the slower must not remove the lock that the faster has taken since.
    await withLock(`${path}.break`, async () => {
      if ((await unlessMissing(readlink(path))) === holder) await rm(path);
    });
  }
}

/** Waits for the lock; `onWait` is called once, if there is a wait. */
export async function withLock<T>(path: string, work: () => Promise<T>, onWait?: (pid: number) => void): Promise<T> {
  let attempt = await tryLock(path);
  if ('heldBy' in attempt) onWait?.(attempt.heldBy);
  while ('heldBy' in attempt) {
    await sleep(50);
    attempt = await tryLock(path);
  }
  try {
    return await work();
  } finally {
    await attempt.release();
  }
}
