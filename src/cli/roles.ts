import { resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import type { ServeOptions } from '../app/serve.js';
import { portOption, readPort, untilStopSignal, withServingOptions, type ServingFlags } from './serving.js';

const LONGEST_DELAY_MS = 600_000;

type ApiFlags = ServingFlags & { host: string; port: number; shutdownDelay: string };
type WorkerFlags = ServingFlags & { taskQueue?: string[]; host?: string; port?: number };

export function apiCommand(): Command {
  return withServingOptions(new Command('api'))
    .description('run the API, against DATABASE_URL and TEMPORAL_ADDRESS')
    .addOption(portOption())
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--shutdown-delay <duration>', 'how long it still answers after a stop signal, with /readyz at 503', '0s')
    .action(async ({ host, port, shutdownDelay, ...flags }: ApiFlags) => {
      const shutdownDelayMs = (await import('../domain/duration.js')).durationMs(shutdownDelay);
      if (!(shutdownDelayMs <= LONGEST_DELAY_MS))
        throw new Error('--shutdown-delay takes a duration of at most 10m, such as 10s.');
      await run(flags, { api: { host, port, shutdownDelayMs }, worker: false });
    });
}

export function workerCommand(): Command {
  return withServingOptions(new Command('worker'))
    .description('run a worker, against DATABASE_URL and TEMPORAL_ADDRESS')
    .option('--task-queue <name>', 'run only the steps of this task queue; give it once for each queue', addQueue)
    .option('--port <port>', 'answer /metrics, /healthz and /readyz on this port', readPort)
    .option('--host <address>', 'the address to listen on, with --port (default: 127.0.0.1)')
    .action(({ taskQueue, host, port, ...flags }: WorkerFlags) => {
      if (host !== undefined && port === undefined) throw new Error('--host needs --port: a worker has no usual one.');
      const listener = port === undefined ? undefined : { host: host ?? '127.0.0.1', port };
      return run(flags, { worker: true, taskQueues: taskQueue, listener });
    });
}

function addQueue(name: string, queues: string[] = []): string[] {
  if (name.trim() === '') throw new InvalidArgumentError('Give the `task_queue` of a server under mcpServers.');
  return [...queues, name.trim()];
}

async function run(
  { config, dataDir }: ServingFlags,
  role: Pick<ServeOptions, 'api' | 'worker' | 'taskQueues' | 'listener'>,
): Promise<void> {
  const stop = untilStopSignal();
  const { serve } = await import('../app/serve.js');
  const service = await serve({
    ...role,
    migrate: false,
    configFile: config,
    dataDir: resolve(dataDir),
    env: process.env,
  });
  await stop;
  await service.stop();
  // A request that is still open for a late answer would keep the process alive.
  process.exit();
}
