import { awaitsFollower } from '../plans/backlog.js';

// SQL over `project_plans AS plan`. $1 is the tenant, $2 the time before which a plan is old, $3 the names of the
// followers, and $4 whether plans that can still be undone are kept.

/** Why an old plan stays, and the condition for it. */
export type Keepers = Record<string, string>;

/** A plan that is being amended is in intake or review. `created_at` is there for its index. */
export const IS_OLD = `plan.tenant = $1 AND plan.created_at < $2 AND plan.updated_at < $2
  AND plan.status IN ('completed', 'failed', 'cancelled', 'rejected', 'expired', 'undone')`;

const UNDOABLE = "project_plan_tasks WHERE plan_id = plan.id AND standing IN ('live', 'left') AND undo IS NOT NULL";
export const UNDOABLE_EFFECTS = `(SELECT count(*)::int FROM ${UNDOABLE})`;

const KEEPERS: Keepers = {
  'it is held after a restore': 'plan.hold IS NOT NULL',
  'a step is unknown': "EXISTS (SELECT FROM project_plan_tasks WHERE plan_id = plan.id AND state = 'unknown')",
  'a follower has not had all of its events': awaitsFollower('plan.id', '$3::text[]'),
  'its workflow has not been told of its end':
    'EXISTS (SELECT FROM project_plan_runs WHERE plan_id = plan.id AND wakes > wakes_delivered)',
  'its session is still in use': `EXISTS (SELECT FROM session_messages message JOIN sessions session ON session.id = message.session_id
    WHERE message.plan_id = plan.id AND session.updated_at >= $2)`,
  'it can still be undone': `$4 AND EXISTS (SELECT FROM ${UNDOABLE})`,
};

/** The first reason to keep the plan, or NULL. */
export function keptBecause(more: Keepers): string {
  const cases = Object.entries({ ...KEEPERS, ...more }).map(([why, condition]) => `WHEN ${condition} THEN '${why}'`);
  return `CASE ${cases.join(' ')} END`;
}

/** A session's title repeats its first message, so it goes once its plans have. It uses $1 and $2. */
export const IS_EMPTY_SESSION = `session.tenant = $1 AND session.updated_at < $2 AND (session.turn IS NULL OR session.turn_expires_at < now())
  AND NOT EXISTS (SELECT FROM session_messages WHERE session_id = session.id)
  AND NOT EXISTS (SELECT FROM project_plans WHERE tenant = $1 AND session_id = session.id::text)
  AND NOT EXISTS (SELECT FROM project_plans WHERE id = session.opened_by)`;
