import { setFlagsFromString } from 'node:v8';
import {
  NativeConnection,
  Runtime,
  type Logger as TemporalLogger,
  type LogLevel,
  type LogMetadata,
} from '@temporalio/worker';
import { createActivities } from '../../activities/index.js';
import { createLookupActivities } from '../../activities/lookups.js';
import { createScheduleActivities } from '../../activities/schedules.js';
import { StepBook } from '../calls/step-book.js';
import { StepPlaces } from '../calls/step-places.js';
import { StepRunner } from '../calls/step-runner.js';
import { ToolCaller } from '../calls/tool-caller.js';
import type { Logger } from '../platform/log.js';
import { cannotConnect } from '../platform/temporal.js';
import { within } from '../platform/timers.js';
import { QuickLane } from '../runs/quick-lane.js';
import { Surveyor } from '../runs/surveyor.js';
import type { Core } from './core.js';
import { Pollers } from './pollers.js';
import type { Teardown } from './teardown.js';
import { WORKER_TUNING } from './worker-tuning.js';

/** Once the calls are recorded, Temporal's hearing of it is only a courtesy. */
const FAREWELL_MS = 5000;

/** Polls each of `queues`. Workflows run only on the one that the settings name. */
export async function startWorker(
  { settings, config, plans, registry, relay, builtIn, log }: Core,
  teardown: Teardown,
  queues: readonly string[] = [settings.temporal.taskQueue],
): Promise<void> {
  // With memory to spare, V8 lets the heap grow to four times what is live before it collects.
  setFlagsFromString('--heap-growing-percent=50');
  for (const server of builtIn) teardown.add({ stop: async () => server.stop?.() });
  await Promise.all(builtIn.map(async (server) => server.start?.()));

  teardown.add(registry.serve(queues, log));

  const { address, access } = settings.temporal;
  Runtime.install({
    logger: forward(log),
    shutdownSignals: [],
    telemetryOptions: { logging: { filter: { core: 'ERROR' }, forward: {} } },
  });
  const connection = await NativeConnection.connect({ address, ...access }).catch((cause: unknown) => {
    throw cannotConnect(settings.temporal, cause);
  });
  const places = new StepPlaces(
    WORKER_TUNING.maxConcurrentActivityTaskExecutions,
    (tenant) => config.tenant(tenant).limits.running_steps,
  );
  const steps = new StepRunner(plans, new StepBook(plans, config, log), new ToolCaller(registry), places, log);
  const surveyor = new Surveyor(plans, config);
  const pollers = new Pollers(connection, settings.temporal, log);
  teardown.add({
    stop: async () => {
      log.info('worker stopping; its calls in flight are finished first');
      await Promise.all([steps.stop(), pollers.shutDown()]);
      await within(FAREWELL_MS, pollers.close());
    },
  });
  await pollers.start(queues, {
    ...createActivities(steps, surveyor, new QuickLane(steps, surveyor, () => pollers.ownQueue())),
    ...createLookupActivities(relay, new ToolCaller(registry)),
    ...createScheduleActivities(plans.database),
  });
  log.info({ task_queues: queues }, 'worker ready');
}

function forward(log: Logger): TemporalLogger {
  const write = (level: LogLevel, message: string, meta: LogMetadata = {}): void => {
    const { error, workflowId, activityType } = meta as { error?: unknown; workflowId?: string; activityType?: string };
    const fields = {
      source: 'temporal',
      workflow_id: workflowId,
      activity: activityType,
      ...(error !== undefined && { err: error }),
    };
    log[level === 'ERROR' ? 'error' : level === 'WARN' ? 'warn' : 'debug'](fields, message);
  };
  const at = (level: LogLevel): TemporalLogger['info'] => write.bind(undefined, level);
  return { log: write, trace: at('TRACE'), debug: at('DEBUG'), info: at('INFO'), warn: at('WARN'), error: at('ERROR') };
}
