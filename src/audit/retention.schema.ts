import { z } from 'zod';
import { closed } from '../domain/faults.js';
import { PLAN_STATUSES } from '../domain/run/states.js';
import { KeepFor } from '../platform/config/retention.js';
import { PAGE_QUERY } from '../platform/paging.js';

const Time = z.iso.datetime();
const Ended = {
  plan_id: z.uuid(),
  status: z.enum(PLAN_STATUSES),
  created_at: Time,
  last_event_at: Time,
  undoable_effects: z
    .int()
    .describe('Its effects that stand and have an undo call. Without the plan, none can be undone'),
};

export const PreviewQuery = closed({
  keep_for: KeepFor.optional().describe("In place of the tenant's own, which need not be set"),
  ...PAGE_QUERY,
});
export type PreviewQuery = z.infer<typeof PreviewQuery>;

export const OldPlan = z
  .object({
    ...Ended,
    objective: z.string(),
    kept_because: z.string().nullable().describe('Null for a plan that would be removed now'),
  })
  .meta({ id: 'OldPlan' });
export type OldPlan = z.infer<typeof OldPlan>;

export const RemovedQuery = closed({ plan_id: z.guid().optional(), ...PAGE_QUERY });
export type RemovedQuery = z.infer<typeof RemovedQuery>;

export const RemovedPlan = z
  .object({
    ...Ended,
    event_seq: z.int().describe('How many events it had'),
    head: z.string().nullable().describe("Its last event's hash, against which an export can be checked"),
    removed_at: Time,
    reason: z.string(),
  })
  .meta({ id: 'RemovedPlan' });
export type RemovedPlan = z.infer<typeof RemovedPlan>;
