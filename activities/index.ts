import { Context } from '@temporalio/activity';
import type { StepRunner } from '../src/calls/step-runner.js';
import type { Report, RunKey, Survey } from '../src/domain/run/messages.js';
import type { QuickLane } from '../src/runs/quick-lane.js';
import type { Surveyor } from '../src/runs/surveyor.js';

const HEARTBEAT_MS = 2000;

export interface Activities {
  survey: (run: RunKey, inFlight: number) => Promise<Survey>;
  /** A local activity. */
  quick_lane: (run: RunKey) => Promise<Survey>;
  run_step: (run: RunKey, step: string, taskQueue?: string) => Promise<Report>;
  note_no_worker: (run: RunKey, step: string) => Promise<Report>;
}

export function createActivities(steps: StepRunner, surveyor: Surveyor, lane: QuickLane): Activities {
  const workflowId = (): string => Context.current().info.workflowExecution?.workflowId ?? '';
  return {
    survey: (run, inFlight) => alive(surveyor.survey(run, workflowId(), inFlight)),
    quick_lane: (run) => lane.drive(run, workflowId()),
    run_step: ({ plan_id, run }, id, taskQueue) =>
      alive(steps.run({ plan_id, run, id }, workflowId(), taskQueue ?? undefined)),
    note_no_worker: ({ plan_id, run }, id) => alive(steps.noteNoWorker({ plan_id, run, id }, workflowId())),
  };
}

/** Heartbeats only say that the worker lives. Temporal's cancellation is ignored: a call in flight is seen to its end. */
async function alive<T>(work: Promise<T>): Promise<T> {
  const context = Context.current();
  const timer = setInterval(() => context.heartbeat(), HEARTBEAT_MS);
  try {
    return await work;
  } finally {
    clearInterval(timer);
  }
}
