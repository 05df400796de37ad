import type { EntityManager } from 'typeorm';
import { sampledGauge, sharedReading } from '../platform/metrics.js';
import { backlogsOf } from './backlog.js';

// Each query finds what is unfinished by an index, so finished plans cost it nothing.

/** The index of statuses begins with the tenant, so the query steps from one tenant to the next. */
const OPEN_PLANS = `
  WITH RECURSIVE tenants (name) AS (
    SELECT min(tenant) FROM project_plans
    UNION ALL
    SELECT (SELECT min(tenant) FROM project_plans WHERE tenant > name) FROM tenants WHERE name IS NOT NULL)
  SELECT status, count(*)::int AS count, extract(epoch FROM now() - min(CASE
    WHEN status IN ('intake', 'review') THEN revised_at
    WHEN status = 'needs_attention' THEN (SELECT attention_since FROM project_plan_runs WHERE plan_id = plan.id AND number = plan.run)
    ELSE approved_at END))::float AS seconds
  FROM project_plans plan WHERE tenant = ANY (ARRAY(SELECT name FROM tenants)) AND status = ANY ($1) GROUP BY status`;

const HELD_STEPS = `
  SELECT coalesce(sum((counts ->> 'unknown')::int), 0)::int AS unknown,
    coalesce(sum((counts ->> 'paused')::int), 0)::int AS failed,
    (coalesce(sum((counts ->> 'waiting')::int), 0) + coalesce(sum((counts ->> 'asking')::int), 0))::int AS waiting
  FROM project_plan_runs WHERE state IN ('queued', 'live')`;

/** A run with no call in flight has room for any step, so one that stays due is one that nobody takes. */
const UNTAKEN_STEPS = `
  SELECT count(*)::int AS count FROM project_plan_runs run, LATERAL (
    SELECT FROM project_plan_tasks task
    WHERE task.plan_id = run.plan_id AND task.run = run.number AND task.state = 'ready' AND (task.waits_for = 'worker'
      OR coalesce((run.counts ->> 'running')::int, 0) + coalesce((run.counts ->> 'asking')::int, 0) = 0
        AND greatest(task.not_before, (SELECT updated_at FROM project_plans WHERE id = run.plan_id)) < now() - interval '10 seconds')
    OFFSET 0) untaken
  WHERE run.state IN ('queued', 'live') AND run.wakes_delivered > 0 AND (run.counts ->> 'ready')::int > 0`;

/** Leaves out a signal that is on its way, and a run that waits behind others of its tenant that Temporal has. */
const OWED = `
  SELECT count(*)::int AS count FROM project_plan_runs run WHERE state IN ('queued', 'live') AND wakes > wakes_delivered
    AND (SELECT updated_at FROM project_plans WHERE id = run.plan_id) < now() - interval '10 seconds'
    AND NOT (state = 'queued' AND tenant IN (
      SELECT tenant FROM project_plan_runs
      WHERE state IN ('queued', 'live') AND wakes = wakes_delivered AND (state = 'queued' OR (counts ->> 'ready')::int > 0)))`;

const OPEN_STATUSES = ['intake', 'review', 'approved', 'executing', 'needs_attention'];

interface Group {
  status: string;
  count: number;
  seconds: number | null;
}

/** What the database holds now. Every API reports the same, so take the `max` of these, and never their sum. */
export function sampleRecord(sql: EntityManager, followers: readonly string[]): void {
  const countOf = (query: string) => async () => (await sql.query<[{ count: number }]>(query))[0].count;

  const plans = sharedReading(() => sql.query<Group[]>(OPEN_PLANS, [OPEN_STATUSES]));
  const byStatus = (field: 'count' | 'seconds') => async () => {
    const groups = await plans();
    return Object.fromEntries(
      OPEN_STATUSES.map((status) => [status, groups.find((group) => group.status === status)?.[field] ?? 0]),
    );
  };
  sampledGauge(
    { name: 'launchgate_plans_open', help: 'Plans that have not ended.', label: 'status' },
    byStatus('count'),
  );
  sampledGauge(
    {
      name: 'launchgate_plans_oldest_seconds',
      help: 'How long the oldest open plan has waited or run.',
      label: 'status',
    },
    byStatus('seconds'),
  );
  sampledGauge(
    { name: 'launchgate_steps_held', help: 'Steps of unfinished runs that wait for a person.', label: 'status' },
    async () => (await sql.query<[Record<string, number>]>(HELD_STEPS))[0],
  );
  sampledGauge(
    { name: 'launchgate_steps_untaken', help: 'Steps that are due, and that no worker takes.' },
    countOf(UNTAKEN_STEPS),
  );
  sampledGauge(
    { name: 'launchgate_signals_owed', help: 'Runs whose news Temporal has not taken for 10 s.' },
    countOf(OWED),
  );

  const backlogs = sharedReading(() => backlogsOf(sql, followers));
  const byKind = (field: 'plans' | 'lagSeconds') => async () => {
    const worst: Record<string, number> = {};
    for (const backlog of await backlogs()) {
      // The rest of a webhook's name tells its tenant.
      const [kind = ''] = backlog.follower.split(' ');
      worst[kind] = Math.max(worst[kind] ?? 0, backlog[field]);
    }
    return worst;
  };
  sampledGauge(
    {
      name: 'launchgate_follower_lag_seconds',
      help: 'The age of the oldest event not yet delivered.',
      label: 'follower',
    },
    byKind('lagSeconds'),
  );
  sampledGauge(
    { name: 'launchgate_follower_plans_behind', help: 'Plans with an event not yet delivered.', label: 'follower' },
    byKind('plans'),
  );
}
