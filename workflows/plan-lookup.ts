import { proxyActivities } from '@temporalio/workflow';
import type { LookupActivities } from '../activities/lookups.js';

/** Hands one lookup to a worker of its server's task queue. */
export function plan_lookup(id: string, taskQueue: string, openMs: number): Promise<void> {
  const options = { taskQueue, scheduleToCloseTimeout: openMs, retry: { maximumAttempts: 1 } };
  return proxyActivities<LookupActivities>(options).run_lookup(id, openMs);
}
