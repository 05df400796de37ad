import { z } from 'zod';
import { digestOf } from './digest.js';
import { JsonMap } from './json.js';

export const PlanEvent = z
  .object({
    id: z.uuid(),
    plan_id: z.uuid(),
    seq: z.int().describe('Counts from 1 in each plan, with no gaps'),
    type: z.string(),
    at: z.iso.datetime(),
    actor: z.string(),
    trace_id: z.string(),
    data: JsonMap,
    prev_hash: z.string().nullable(),
    hash: z.string().describe('SHA-256 of this event without `hash`, as RFC 8785 canonical JSON'),
  })
  .meta({ id: 'Event' });
export type PlanEvent = z.infer<typeof PlanEvent>;

export function sealEvent(event: Omit<PlanEvent, 'hash'>): PlanEvent {
  return { ...event, hash: digestOf(event) };
}
