import type { EntityManager } from 'typeorm';
import type { PlanEvent } from '../domain/chain.js';
import type { EventRow } from './tables/index.js';

/** Exactly the fields that were hashed. */
export function eventOf({ id, plan_id, seq, type, at, actor, trace_id, data, prev_hash, hash }: EventRow): PlanEvent {
  return { id, plan_id, seq, type, at: at.toISOString(), actor, trace_id, data, prev_hash, hash };
}

/** `seq` is given out under the plan's lock, so it is commit order, and reading past it misses nothing. */
export async function eventsAfter(
  sql: EntityManager,
  planId: string,
  after: number,
  limit: number,
  stepId?: string,
): Promise<PlanEvent[]> {
  // Searched as text: Postgres refuses to read a field of JSON that holds a NUL anywhere, as a tool's message may.
  const rows = await sql.query<EventRow[]>(
    `SELECT * FROM project_plan_events WHERE plan_id = $1 AND seq > $2
       AND ($4::text IS NULL OR strpos(data::text, $4) > 0)
     ORDER BY seq LIMIT $3`,
    [planId, after, limit, stepId && `"step_id":${JSON.stringify(stepId)}`],
  );
  return rows.map(eventOf);
}
