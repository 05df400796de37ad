import type { Logger } from './log.js';

export interface Stoppable {
  stop(): Promise<void>;
}

/** Runs `work` now and again, never two at once. A failure is logged when it begins, not each time. */
export function repeat(name: string, everyMs: number, log: Logger, work: () => Promise<void>): Stoppable {
  let running: Promise<void> | undefined;
  let isFailing = false;
  const tick = (): void => {
    running ??= work()
      .then(() => void (isFailing = false))
      .catch((error: unknown) => {
        if (!isFailing) log.warn({ err: error }, `${name} failed; it will be tried again`);
        isFailing = true;
      })
      .finally(() => (running = undefined));
  };
  const timer = setInterval(tick, everyMs);
  tick();
  return {
    stop: async () => {
      clearInterval(timer);
      await running;
    },
  };
}

/** What `promise` gives, or undefined once `ms` have passed. The promise goes on. */
export async function within<T>(ms: number, promise: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  try {
    return await Promise.race([
      promise,
      new Promise<undefined>((resolve) => (timer = setTimeout(() => resolve(undefined), ms))),
    ]);
  } finally {
    clearTimeout(timer);
  }
}
