import type { CompiledWorkerOptions, WorkerOptions } from '@temporalio/worker';

export const WORKER_TUNING = {
  maxCachedWorkflows: 200,
  // A run in the quick lane holds one of each. A busy worker that took more would finish none before its timeout.
  maxConcurrentWorkflowTaskExecutions: 40,
  maxConcurrentLocalActivityExecutions: 40,
  // Calls spend their time waiting, so one slow server must not use up the slots of every other run.
  maxConcurrentActivityTaskExecutions: 1000,
  maxHeartbeatThrottleInterval: '2 seconds',
  stickyQueueScheduleToStartTimeout: '3 seconds',
  shutdownGraceTime: '30 days',
  // When this runs out, Node.js ends the whole process. At the SDK's 5 s, a pause of the machine is enough for that.
  isolateExecutionTimeout: '1 hour',
} as const satisfies Partial<WorkerOptions & Pick<CompiledWorkerOptions, 'isolateExecutionTimeout'>>;
