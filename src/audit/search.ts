import type { DataSource } from 'typeorm';
import { z } from 'zod';
import { PlanEvent } from '../domain/chain.js';
import { closed } from '../domain/faults.js';
import type { Principal } from '../domain/principal.js';
import { eventOf } from '../plans/events.js';
import { recordHorizon } from '../plans/horizon.js';
import { readableBy } from '../plans/plans.js';
import type { EventRow } from '../plans/tables/index.js';
import { PAGE_QUERY, pageOf, positionIn } from '../platform/paging.js';

const HOW = 'write a date, or a time with its zone, such as 2026-03-01 or 2026-03-01T09:30:00Z';
const Time = z.union([z.iso.datetime({ offset: true, error: HOW }), z.iso.date({ error: HOW })], { error: HOW });

export const AuditQuery = closed({
  trace_id: z.string().optional(),
  plan_id: z.guid({ error: "must be a plan's id" }).optional(),
  type: z.string().optional().describe('Such as `approval.given`'),
  kind: z.string().optional().describe('Of a decision: `planning`, `routing`, `policy` or `budget`'),
  actor: z.string().optional(),
  from: Time.optional().describe('Events at or after this time'),
  to: Time.optional().describe('Events before this time'),
  order: z.enum(['oldest', 'newest']).default('oldest').describe('Which come first'),
  ...PAGE_QUERY,
});
export type AuditQuery = z.infer<typeof AuditQuery>;

export const AuditPage = z.object({
  items: z.array(PlanEvent),
  next_cursor: z.string().nullable(),
  complete_until: z.iso.datetime().describe("No event will be added before this. The last page's is the next `from`"),
});
export type AuditPage = z.infer<typeof AuditPage>;

const Position = z.tuple([z.iso.datetime(), z.guid(), z.int32()]);

export class AuditSearch {
  constructor(private readonly database: DataSource) {}

  /** A page ends at the record's horizon, so no event can commit behind its cursor. */
  async find(actor: Principal, query: AuditQuery): Promise<AuditPage> {
    const { trace_id, plan_id, type, kind, from, to, limit, cursor } = query;
    const [at, afterPlan, afterSeq] = positionIn(cursor, Position) ?? [];
    const horizon = await recordHorizon(this.database.manager);
    const until = to && new Date(to) < horizon ? new Date(to) : horizon;
    const { condition, parameters } = readableBy(actor);
    const [beyond, direction] = query.order === 'newest' ? ['<', 'DESC'] : ['>', 'ASC'];
    const rows = await this.database.query<EventRow[]>(
      `SELECT event.* FROM project_plan_events event JOIN project_plans plan ON plan.id = event.plan_id
       WHERE ${condition} AND event.tenant = $1 AND event.at < $5 AND ($6::timestamptz IS NULL OR event.at >= $6)
         AND ($7::text IS NULL OR plan.trace_id = $7) AND ($8::uuid IS NULL OR plan.id = $8)
         AND ($9::text IS NULL OR event.type = $9) AND ($10::text IS NULL OR event.kind = $10)
         AND ($11::text IS NULL OR event.actor = $11)
         AND ($12::timestamptz IS NULL OR (event.at, event.plan_id, event.seq) ${beyond} ($12, $13::uuid, $14::integer))
       ORDER BY event.at ${direction}, event.plan_id ${direction}, event.seq ${direction} LIMIT $15`,
      [
        ...parameters,
        until,
        from && new Date(from),
        trace_id,
        plan_id,
        type,
        kind,
        query.actor,
        at && new Date(at),
        afterPlan,
        afterSeq,
        limit + 1,
      ],
    );
    const page = pageOf(rows.map(eventOf), limit, (last) => [last.at, last.plan_id, last.seq]);
    return { ...page, complete_until: until.toISOString() };
  }
}
