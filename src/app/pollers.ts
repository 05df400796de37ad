import { randomUUID } from 'node:crypto';
import { Worker, type NativeConnection } from '@temporalio/worker';
import type { Logger } from '../platform/log.js';
import { WORKER_TUNING } from './worker-tuning.js';
import { WORKFLOW_BUNDLE } from './workflow-bundle.js';

/** A process's Temporal workers, one for each task queue. Workflows run only on `taskQueue`. */
export class Pollers {
  private readonly running = new Map<Worker, Promise<void>>();
  private activities: object = {};
  private own?: Promise<string | undefined>;

  constructor(
    private readonly connection: NativeConnection,
    private readonly settings: { namespace: string; taskQueue: string },
    private readonly log: Logger,
  ) {}

  async start(queues: readonly string[], activities: object): Promise<void> {
    this.activities = activities;
    await Promise.all([...new Set(queues)].map((queue) => this.poll(queue)));
  }

  /** A task queue that only this process serves. One that could not be opened is tried again when next asked for. */
  ownQueue(): Promise<string | undefined> {
    return (this.own ??= this.poll(`${this.settings.taskQueue}-worker-${randomUUID()}`).catch((error: unknown) => {
      this.log.warn({ err: error }, "the worker's own task queue could not be opened");
      return (this.own = undefined);
    }));
  }

  /** Takes no more tasks. */
  async shutDown(): Promise<void> {
    await this.own;
    for (const worker of this.running.keys()) if (worker.getState() === 'RUNNING') worker.shutdown();
  }

  /** Resolves once Temporal has heard how each task ended. */
  async close(): Promise<void> {
    await Promise.all(this.running.values());
    await this.connection.close();
  }

  private async poll(taskQueue: string): Promise<string> {
    const { connection, activities, settings, log } = this;
    const worker = await Worker.create({
      ...WORKER_TUNING,
      connection,
      namespace: settings.namespace,
      taskQueue,
      workflowBundle: taskQueue === settings.taskQueue ? { codePath: WORKFLOW_BUNDLE } : undefined,
      activities,
    });
    this.running.set(
      worker,
      worker.run().catch((error: unknown) => {
        log.fatal({ err: error }, 'the worker has failed');
        process.exitCode = 1;
        process.kill(process.pid, 'SIGTERM');
      }),
    );
    return taskQueue;
  }
}
