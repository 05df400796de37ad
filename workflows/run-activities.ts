import {
  ActivityFailure,
  isCancellation,
  proxyActivities,
  proxyLocalActivities,
  TimeoutFailure,
  type ActivityOptions,
} from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import { asMarkdownText } from '../src/domain/markdown.js';
import type { DueStep, Report, RunKey, Survey } from '../src/domain/run/messages.js';

// Running workflows replay this code. Change what it asks of Temporal only behind `patched()`.

/** A step's row makes an activity safe to run again, so Temporal may retry without limit. The step has its own timeout. */
const ACTIVITY: ActivityOptions = {
  startToCloseTimeout: '30 days',
  heartbeatTimeout: '10 seconds',
  retry: { initialInterval: '500 ms', maximumInterval: '3 seconds' },
};
const ONCE = { maximumAttempts: 1 };

/** A step that no worker of its task queue takes in this time gives up its place, and is dispatched again. */
const WAIT_FOR_WORKER = '10 seconds';

export function survey(run: RunKey, inFlight: number): Promise<Survey> {
  return proxyActivities<Activities>({ ...ACTIVITY, summary: 'Read what is due' }).survey(run, inFlight);
}

/** A local activity's retries would grow the history for as long as Postgres is away, so an ordinary one takes over. */
export function takeQuickLane(run: RunKey): Promise<Survey> {
  const summary = 'Read what is due, and run quick steps';
  return proxyLocalActivities<Activities>({ startToCloseTimeout: '7 seconds', retry: ONCE, summary })
    .quick_lane(run)
    .catch(orElse(() => survey(run, 0)));
}

export function runStep(run: RunKey, step: DueStep, onNoWorker: () => void): Promise<Report> {
  const { id, held_by: holder, task_queue: taskQueue } = step;
  const options = { ...ACTIVITY, summary: asMarkdownText(step.title) };
  const anywhere = proxyActivities<Activities>(options);
  const on = (queue: string, more?: ActivityOptions): Activities =>
    proxyActivities<Activities>({ ...options, taskQueue: queue, scheduleToStartTimeout: WAIT_FOR_WORKER, ...more });

  // Any other worker would take the open call for a lost one. That is right only once its holder has fallen silent.
  if (holder)
    return on(holder, { retry: ONCE })
      .run_step(run, id)
      .catch(orElse(() => anywhere.run_step(run, id)));
  if (!taskQueue) return anywhere.run_step(run, id);
  return on(taskQueue)
    .run_step(run, id, taskQueue)
    .catch(async (error: unknown) => {
      if (!(error instanceof ActivityFailure && error.cause instanceof TimeoutFailure)) throw error;
      const report = await anywhere.note_no_worker(run, id);
      onNoWorker();
      return report;
    });
}

function orElse<T>(instead: () => Promise<T>): (error: unknown) => Promise<T> {
  return (error) => {
    if (isCancellation(error)) throw error;
    return instead();
  };
}
