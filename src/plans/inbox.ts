import type { DataSource } from 'typeorm';
import { z } from 'zod';
import { hasRole, type Principal } from '../domain/principal.js';
import { HELD, QUESTIONING, type StepState } from '../domain/run/states.js';
import type { Config } from '../platform/config/load-config.js';
import { pageOf, positionIn, type Page, type PageQuery } from '../platform/paging.js';
import { usualColumns } from '../platform/rows.js';
import { summaryOf } from './plan-reader.js';
import { PlanSummary } from './plan-view.schema.js';
import { readableBy } from './plans.js';
import { PlanRow } from './tables/index.js';

export const InboxItem = PlanSummary.extend({
  waits_for: z
    .array(z.enum(['answers', 'approval', 'confirmation', 'resolution', 'resume', 'release']))
    .describe(
      'What you can give it. `confirmation` is for a `waiting` step, `resolution` for a failed or unknown one, `release` for a plan that is held after a restore',
    ),
}).meta({ id: 'InboxItem' });
export type InboxItem = z.infer<typeof InboxItem>;

const hasStepsIn = (states: readonly StepState[]): string =>
  `(${states.map((state) => `(run.counts ->> '${state}')::integer > 0`).join(' OR ')})`;

const WAITS_FOR = `array_remove(ARRAY[
  CASE WHEN $5 AND plan.status = 'intake' AND plan.requester = $2 THEN 'answers' END,
  CASE WHEN $6 AND plan.status = 'review' AND NOT plan.editors && $8
    AND NOT EXISTS (SELECT FROM json_array_elements(plan.approvals) given WHERE given ->> 'subject' = $2) THEN 'approval' END,
  CASE WHEN $6 AND NOT plan.editors && $8 AND ${hasStepsIn(QUESTIONING)} THEN 'confirmation' END,
  CASE WHEN $7 AND ${hasStepsIn(HELD.filter((state) => !QUESTIONING.includes(state)))} THEN 'resolution' END,
  CASE WHEN $7 AND run.state = 'interrupted' AND plan.hold IS NULL THEN 'resume' END,
  CASE WHEN $7 AND plan.hold IS NOT NULL THEN 'release' END], NULL)`;

/** Whom a plan in each status can wait for at all. Nobody pays for a status that does not concern them. */
const CONCERNS = {
  intake: '$5 AND plan.requester = $2',
  review: '$6',
  executing: '$6 OR $7',
  needs_attention: '$6 OR $7',
};

/** The plans that wait for something which this person can give. */
export class Inbox {
  constructor(
    private readonly database: DataSource,
    private readonly config: Config,
  ) {}

  async list(actor: Principal, { limit, cursor }: PageQuery): Promise<Page<InboxItem>> {
    const { manager: sql } = this.database;
    const { condition, parameters } = readableBy(actor);
    const roles = (['requester', 'approver', 'operator'] as const).map((role) => hasRole(actor, role));
    const mayNotApproveFor = this.config.tenant(actor.tenant).policy.self_approval
      ? []
      : [actor.subject, ...actor.made_by];
    const [before, beforeId] = positionIn(cursor, z.tuple([z.iso.datetime(), z.guid()])) ?? [];
    // The run is joined with a limit, or Postgres may read all runs to find the few unfinished ones.
    const newestOfEach = Object.entries(CONCERNS).map(
      ([status, isConcerned]) => `(
        SELECT plan.*, ${WAITS_FOR} AS waits_for FROM project_plans plan
        LEFT JOIN LATERAL (SELECT state, counts FROM project_plan_runs
          WHERE plan_id = plan.id AND number = plan.run AND state <> 'finished' LIMIT 1) run ON true
        WHERE (${isConcerned}) AND ${condition} AND plan.status = '${status}' AND ${WAITS_FOR} <> '{}'
          AND ($9::timestamptz IS NULL OR (plan.created_at, plan.id) < ($9, $10::uuid))
        ORDER BY plan.created_at DESC, plan.id DESC LIMIT $11)`,
    );
    const rows = await sql.query<(PlanRow & Pick<InboxItem, 'waits_for'>)[]>(
      `SELECT ${usualColumns(sql, PlanRow)}, prompt, waits_for FROM (${newestOfEach.join(' UNION ALL ')}) open
       ORDER BY created_at DESC, id DESC LIMIT $11`,
      [...parameters, ...roles, mayNotApproveFor, before, beforeId, limit + 1],
    );
    const items = rows.map((row) => ({ ...summaryOf(row), waits_for: row.waits_for }));
    return pageOf(items, limit, (last) => [last.created_at, last.plan_id]);
  }
}
