import pLimit from 'p-limit';
import { z } from 'zod';
import { closed } from '../domain/faults.js';
import type { Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import { summaryOf } from '../plans/plan-reader.js';
import type { PlanSummary } from '../plans/plan-view.schema.js';
import { readableBy, type Plans } from '../plans/plans.js';
import { resumeSchedules } from '../plans/restores.js';
import { PlanRow } from '../plans/tables/index.js';
import { Reason } from '../platform/http/reason.js';
import { sampledGauge } from '../platform/metrics.js';
import { pageOf, positionIn, type Page, type PageQuery } from '../platform/paging.js';
import { usualColumns } from '../platform/rows.js';
import type { RunControl } from './run-control.js';

const PLANS_A_REQUEST = 100;
const AT_ONCE = 4;

export const ResumeAllRequest = closed({
  others: z
    .enum(['check', 'not_run'])
    .default('check')
    .describe('As for one plan. `check` passes over the plans that are not approved yet'),
  schedules: z.boolean().default(false).describe('Also resume the schedules that a restore paused'),
  reason: Reason.optional(),
  cursor: z.string().optional(),
});
export type ResumeAllRequest = z.infer<typeof ResumeAllRequest>;

export const Resumed = z.object({
  resumed: z.array(z.uuid()),
  refused: z.array(z.object({ plan_id: z.uuid(), detail: z.string() })).describe('These are still held'),
  schedules: z.int().describe('How many were resumed'),
  next_cursor: z.string().nullable().describe('Send the request again with this, for the next plans'),
});
export type Resumed = z.infer<typeof Resumed>;

/** The plans that are held after a restore, all together. */
export class Holds {
  constructor(
    private readonly plans: Plans,
    private readonly control: RunControl,
  ) {
    const help = 'Plans that are held after a restore, until an operator resumes them';
    sampledGauge({ name: 'launchgate_plans_held_after_restore', help }, async () => {
      const [{ count }] = await plans.database.query<[{ count: number }]>(
        'SELECT count(*)::int FROM project_plans WHERE hold IS NOT NULL',
      );
      return count;
    });
  }

  async list(actor: Principal, { limit, cursor }: PageQuery): Promise<Page<PlanSummary>> {
    const { manager: sql } = this.plans.database;
    const { condition, parameters } = readableBy(actor);
    const rows = await sql.query<PlanRow[]>(
      `SELECT ${usualColumns(sql, PlanRow)}, prompt FROM project_plans plan
       WHERE ${condition} AND hold IS NOT NULL AND ($5::uuid IS NULL OR id > $5) ORDER BY id LIMIT $6`,
      [...parameters, positionIn(cursor, z.guid()), limit + 1],
    );
    return pageOf(rows.map(summaryOf), limit, ({ plan_id }) => plan_id);
  }

  /** Each plan is resumed in a change of its own, so one that is refused keeps no other back. */
  async resumeAll(actor: Principal, { others, schedules, reason, cursor }: ResumeAllRequest): Promise<Resumed> {
    const { items, next_cursor } = await this.list(actor, { limit: PLANS_A_REQUEST, cursor });
    const answer: Resumed = { resumed: [], refused: [], schedules: 0, next_cursor };
    const chosen = items.filter(({ status }) => others === 'not_run' || (status !== 'intake' && status !== 'review'));
    await pLimit(AT_ONCE).map(chosen, async ({ plan_id }) => {
      try {
        await this.control.resume(actor, plan_id, { others, reason, done: [] });
        answer.resumed.push(plan_id);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        answer.refused.push({ plan_id, detail: error.message });
      }
    });
    if (schedules)
      answer.schedules = await resumeSchedules(this.plans.database.manager, actor.subject, { tenant: actor.tenant });
    return answer;
  }
}
