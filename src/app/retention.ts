import { Retention } from '../audit/retention.js';
import { counter, gauge } from '../platform/metrics.js';
import { repeat } from '../platform/timers.js';
import type { Core } from './core.js';
import type { Teardown } from './teardown.js';

const PASS_EVERY_MS = 600_000;

const removals = counter(
  'launchgate_retention_removed_plans_total',
  'Plans that this process has removed for their age',
);
const failing = gauge('launchgate_retention_failing', '1 while the last pass of retention has failed');

/** Who may read a diagram follows from all the plans that drew it. */
export const TOOL_KEEPERS = {
  'its diagram is still in use': `EXISTS (SELECT FROM diagram_versions own JOIN diagram_versions newer USING (tenant, diagram_id)
    WHERE own.tenant = plan.tenant AND own.plan_id = plan.id::text AND newer.created_at >= $2)`,
};

/** Call it once every follower has subscribed. */
export function startRetention(
  { config, database, log }: Core,
  followers: readonly string[],
  teardown: Teardown,
): Retention {
  const retention = new Retention(database, config, followers, TOOL_KEEPERS);
  const stopping = new AbortController();
  const pass = async (): Promise<void> => {
    try {
      for await (const removed of retention.removeOld(stopping.signal)) {
        removals.inc();
        log.info(removed, 'plan removed by retention');
      }
      failing.set(0);
    } catch (error) {
      failing.set(1);
      throw error;
    }
  };
  teardown.add(repeat('removing old plans', PASS_EVERY_MS, log, pass));
  teardown.add({ stop: () => Promise.resolve(stopping.abort()) });
  return retention;
}
