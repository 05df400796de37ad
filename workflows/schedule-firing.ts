import { proxyActivities, workflowInfo } from '@temporalio/workflow';
import type { ScheduleActivities } from '../activities/schedules.js';

const { note_firing } = proxyActivities<ScheduleActivities>({
  startToCloseTimeout: '30 seconds',
  retry: { initialInterval: '500 ms', maximumInterval: '10 seconds' },
});

/** What a Temporal Schedule starts. It only puts the firing on the record; the API makes the plan. */
export async function schedule_firing(scheduleId: string): Promise<'noted' | 'ignored'> {
  const due = workflowInfo().typedSearchAttributes.get({ name: 'TemporalScheduledStartTime', type: 'DATETIME' });
  return due && (await note_firing(scheduleId, due.toISOString())) ? 'noted' : 'ignored';
}
