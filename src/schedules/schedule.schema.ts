import { z } from 'zod';
import { closed } from '../domain/faults.js';
import { Budget } from '../domain/gate/budget.js';
import { JsonMap } from '../domain/json-shapes.js';
import { PLAN_STATUSES } from '../domain/run/states.js';
import { SCHEDULE_DEFINITION, SCHEDULE_FIELDS, ScheduleName } from '../domain/schedule.js';
import { FIRING_OUTCOMES } from './schedule.rows.js';

const Time = z.iso.datetime();

export const ScheduleRequest = closed({
  name: ScheduleName,
  ...SCHEDULE_DEFINITION,
  paused: z.boolean().default(false),
});
export type ScheduleRequest = z.infer<typeof ScheduleRequest>;

export const ScheduleChange = closed({
  name: ScheduleName,
  ...SCHEDULE_FIELDS,
  answers: JsonMap.describe('Merged over those that it has; null removes one'),
}).partial();
export type ScheduleChange = z.infer<typeof ScheduleChange>;

export const FiringView = z
  .object({
    firing_id: z.uuid(),
    due_at: Time,
    triggered_by: z.string().nullable().describe('Null where the clock fired it'),
    outcome: z.enum(FIRING_OUTCOMES),
    reason: z.string().nullable().describe('Why it made no plan'),
    plan_id: z.uuid().nullable(),
    plan_status: z.enum(PLAN_STATUSES).nullable(),
  })
  .meta({ id: 'Firing' });
export type FiringView = z.infer<typeof FiringView>;

export const ScheduleView = z
  .object({
    schedule_id: z.uuid(),
    tenant: z.string(),
    name: z.string(),
    owner: z.string().describe('The requester of its plans'),
    declared: z.boolean().describe('It comes from the configuration, and is changed there'),
    cron: z.string(),
    time_zone: z.string(),
    capsule: z.string(),
    prompt: z.string(),
    answers: JsonMap.describe('Secret ones are masked'),
    budget: Budget,
    overlap: SCHEDULE_FIELDS.overlap,
    catch_up: z.string(),
    paused: z.boolean(),
    next_firings: z.array(Time),
    recent_firings: z.array(FiringView).describe('Newest first'),
    last_error: z.string().nullable().describe('Why the latest firing was missed or failed, if it was'),
    in_sync: z.boolean().describe('Temporal was last seen to hold it as it is here'),
    sync_error: z.string().nullable(),
    allowed: z.object({
      actions: z.array(z.enum(['pause', 'resume', 'trigger'])).describe('Those that you may POST below it now'),
    }),
    created_at: Time,
    updated_at: Time,
    updated_by: z.string(),
    deleted_at: Time.nullable(),
  })
  .meta({ id: 'Schedule' });
export type ScheduleView = z.infer<typeof ScheduleView>;
