import type { PlanEvent } from '../domain/chain.js';
import { counter, histogram } from '../platform/metrics.js';
import type { PlanRow } from './tables/index.js';

const PLAN_ENDINGS = ['rejected', 'expired', 'cancelled'];
const STEP_OUTCOMES = ['completed', 'failed', 'retrying', 'unknown', 'skipped', 'undone'];

const plansCreated = counter('launchgate_plans_created_total', 'Plans that were drafted.');
const plansWithdrawn = counter(
  'launchgate_plans_withdrawn_total',
  'Plans and amendments that ended with no approval.',
  ['outcome'],
  PLAN_ENDINGS,
);
const approvals = counter(
  'launchgate_approvals_total',
  'Approvals that a person gave, that policy gave, or that the gate refused.',
  ['outcome'],
  ['given', 'automatic', 'refused'],
);
const approvalWaits = histogram(
  'launchgate_approval_wait_seconds',
  "The time from a revision to each person's approval of it.",
  [10, 60, 300, 900, 3600, 4 * 3600, 86_400, 3 * 86_400, 7 * 86_400],
);
const runs = counter(
  'launchgate_runs_finished_total',
  'Runs that have ended.',
  ['outcome'],
  ['completed', 'failed', 'cancelled', 'undone'],
);
const runDurations = histogram(
  'launchgate_run_duration_seconds',
  'The time from the last approval to the end of the run, waits included.',
  [0.1, 0.25, 0.5, 1, 2.5, 10, 30, 60, 300, 1800, 3600, 86_400],
);
const steps = counter('launchgate_step_outcomes_total', 'What became of tries of steps.', ['outcome'], STEP_OUTCOMES);
const tokens = counter(
  'launchgate_model_tokens_total',
  'Model tokens that the planner used, and that steps reported.',
  ['source'],
  ['planner', 'step'],
);

/** Counts what one change has committed. Only the process that made it does, so these add up across processes. */
export function countEvents(plan: PlanRow, events: readonly PlanEvent[]): void {
  for (const { type, at, data } of events) {
    const [subject, verb = ''] = type.split('.');
    const secondsSince = (time: Date): number => (Date.parse(at) - time.getTime()) / 1000;
    if (typeof data.tokens === 'number' && data.tokens > 0)
      tokens.inc({ source: subject === 'model' ? 'planner' : 'step' }, data.tokens);

    if (subject === 'step' && STEP_OUTCOMES.includes(verb)) steps.inc({ outcome: verb });
    else if (subject === 'plan' && PLAN_ENDINGS.includes(verb)) plansWithdrawn.inc({ outcome: verb });
    else if (type === 'plan.created') plansCreated.inc();
    else if (type === 'approval.refused') approvals.inc({ outcome: 'refused' });
    else if (type === 'approval.given') {
      approvals.inc({ outcome: data.automatic ? 'automatic' : 'given' });
      if (!data.automatic && plan.revised_at) approvalWaits.observe(secondsSince(plan.revised_at));
    } else if (type === 'run.finished') {
      runs.inc({ outcome: data.status as string });
      if (plan.approved_at) runDurations.observe(secondsSince(plan.approved_at));
    }
  }
}
