import { loadConfig } from '../platform/config/load-config.js';
import { assertMigrated, migrate, openDatabase } from '../platform/database.js';
import { createLogger } from '../platform/log.js';
import { loadSettings } from '../platform/settings.js';
import type { Stoppable } from '../platform/timers.js';
import { Waker } from '../runs/waker.js';
import { Core } from './core.js';
import { startMonitoring } from './monitoring.js';
import { restoreWatchOf } from './restore-watch.js';
import { SCHEMA } from './schema.js';
import { Teardown } from './teardown.js';
import { unknownNames } from './unknown-names.js';
import { WorkerListener } from './worker-listener.js';

export interface ServeOptions {
  api?: { host: string; port: number; shutdownDelayMs?: number };
  worker: boolean;
  /** Where a worker with no API answers probes and scrapes. */
  listener?: { host: string; port: number };
  /** What the worker polls, in place of the workflows' queue and its host's. */
  taskQueues?: string[];
  migrate: boolean;
  configFile?: string;
  dataDir: string;
  env: NodeJS.ProcessEnv;
}

/** Starts the API, a worker, or both. It loads only the role's own code. */
export async function serve(options: ServeOptions): Promise<Stoppable> {
  const { api, worker, dataDir, env } = options;
  const [settings, config, log] = [loadSettings(env, dataDir), loadConfig(options.configFile, env), createLogger(env)];
  const teardown = new Teardown(log);
  try {
    const database = await openDatabase(settings.databaseUrl, SCHEMA, log, settings.poolSize);
    teardown.add({ stop: () => database.destroy() });
    await (options.migrate ? migrate(database) : assertMigrated(database));
    if (api) for (const warning of await unknownNames(config, database)) log.warn(warning);

    const core = new Core(settings, config, database, dataDir, log);
    await teardown.add(restoreWatchOf(core)).start();
    // Published before it signs, so that a copy of the keys taken now verifies the first receipt.
    await core.plans.signer.currentKey(database.manager);
    teardown.add(await startMonitoring(core, { api: api !== undefined, worker }, env));
    teardown.add(core.temporal);
    teardown.add(core.registry);
    teardown.add(new Waker(core.plans, core.temporal, config, log)).start();
    const queues = options.taskQueues ?? [settings.temporal.taskQueue, ...(core.hostQueue ? [core.hostQueue] : [])];
    const listener = options.listener && teardown.add(await new WorkerListener(core).listen(options.listener));
    if (worker) await (await import('./worker.js')).startWorker(core, teardown, queues);
    if (listener) teardown.add(listener.beReady());
    if (api) await (await import('./api.js')).startApi(core, api, teardown);
    return teardown;
  } catch (error) {
    await teardown.stop();
    throw error;
  }
}
