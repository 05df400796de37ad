import { z } from 'zod';
import { digestOf } from './digest.js';
import { JsonMap } from './json-shapes.js';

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

/** Names the first event that was edited, dropped, repeated or reordered. A cut-off end takes a signed head to see. */
export function breakIn(events: readonly PlanEvent[]): string | undefined {
  for (const [index, { hash, ...event }] of events.entries()) {
    const due = index + 1;
    if (hash !== digestOf(event)) return `event ${due} (${event.type}) was edited: it does not match its hash`;
    if (event.seq < due) return `event ${event.seq} (${event.type}) is repeated`;
    if (event.seq > due) {
      return events.some(({ seq }) => seq === due)
        ? `the events were reordered: event ${event.seq} stands where event ${due} belongs`
        : `event ${due} was dropped`;
    }
    if (event.prev_hash !== (events[index - 1]?.hash ?? null)) {
      const suspects = index === 0 ? 'event 1' : `event ${index} or ${due}`;
      return `${suspects} was edited and hashed anew: the prev_hash of event ${due} does not fit`;
    }
  }
  return undefined;
}
