import type { EntityManager } from 'typeorm';
import { z } from 'zod';
import type { Principal } from '../domain/principal.js';
import { pageOf, pageSchema, positionIn, type Page, type PageQuery } from '../platform/paging.js';
import { readableBy } from './plans.js';

/** A plan in one of these may still call a tool with no further request. */
const LIVE = ['intake', 'review', 'approved', 'executing', 'needs_attention'] as const;

const LivePlan = z.object({
  plan_id: z.string(),
  status: z.enum(LIVE),
  objective: z.string(),
  capsule: z.string().nullable(),
  requester: z.string(),
  created_at: z.string(),
});
type LivePlan = z.infer<typeof LivePlan>;

export const LivePlans = pageSchema(LivePlan);

/** The live plans that may call a tool and that the actor may read, newest first. Finished plans cost it nothing. */
export async function plansUsing(
  sql: EntityManager,
  actor: Principal,
  tool: string,
  { limit, cursor }: PageQuery,
): Promise<Page<LivePlan>> {
  const { condition, parameters } = readableBy(actor);
  const [before, beforeId] = positionIn(cursor, z.tuple([z.iso.datetime(), z.guid()])) ?? [];
  // Materialized, or Postgres may walk all plans by age in the hope of filling a page early.
  const rows = await sql.query<(Omit<LivePlan, 'created_at'> & { created_at: Date })[]>(
    `WITH live AS MATERIALIZED (
       SELECT id AS plan_id, status, objective, capsule, requester, created_at FROM project_plans plan
       WHERE ${condition} AND status = ANY($5) AND $6 = ANY(tools)
         AND ($7::timestamptz IS NULL OR (created_at, id) < ($7, $8::uuid)))
     SELECT * FROM live ORDER BY created_at DESC, plan_id DESC LIMIT $9`,
    [...parameters, LIVE, tool, before, beforeId, limit + 1],
  );
  const plans = rows.map((row) => ({ ...row, created_at: row.created_at.toISOString() }));
  return pageOf(plans, limit, (last) => [last.created_at, last.plan_id]);
}
