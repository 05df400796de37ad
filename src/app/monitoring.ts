import type pg from 'pg';
import { collectDefaultMetrics } from 'prom-client';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import { expectCallsTo } from '../calls/observe-call.js';
import { countEvents } from '../plans/plan-metrics.js';
import { traceEvents } from '../plans/plan-spans.js';
import { gauge, metrics, sampledGauge } from '../platform/metrics.js';
import { VERSION } from '../platform/package-root.js';
import { within, type Stoppable } from '../platform/timers.js';
import { startTracing } from '../platform/tracing.js';
import type { Core } from './core.js';

/** Less than a scrape waits, so that silence is reported as 0. */
const ANSWER_MS = 1500;

const info = gauge('launchgate_info', 'Always 1, once for each role of this process.', ['role', 'version']);

/** Start it before anything changes a plan, and stop it last: it then exports the spans that are left. */
export async function startMonitoring(
  { plans, database, temporal, registry, log }: Core,
  roles: { api: boolean; worker: boolean },
  env: NodeJS.ProcessEnv,
): Promise<Stoppable> {
  const tracer = await startTracing(env, log);
  plans.on('committed', ({ plan, events }) => {
    // The change has committed, and must not seem to have failed.
    try {
      countEvents(plan, events);
      if (tracer && events.length > 0) traceEvents(tracer, plan, events);
    } catch (error) {
      log.error({ err: error }, 'a change could not be measured');
    }
  });

  for (const [role, isOurs] of Object.entries(roles)) if (isOurs) info.set({ role, version: VERSION }, 1);
  expectCallsTo(registry.definitions().map(({ name }) => name));
  // Read before the gauges that ask Postgres, so that a scrape does not count itself.
  const pool = (database.driver as PostgresDriver).master as pg.Pool;
  sampledGauge(
    { name: 'launchgate_database_connections', help: "This process's connections to Postgres.", label: 'state' },
    () => Promise.resolve({ busy: pool.totalCount - pool.idleCount, idle: pool.idleCount }),
  );
  sampledGauge({ name: 'launchgate_database_waiting', help: 'Work that waits for a connection to Postgres.' }, () =>
    Promise.resolve(pool.waitingCount),
  );
  sampledGauge({ name: 'launchgate_database_up', help: 'Whether Postgres answers this process.' }, () =>
    answers(database.query('SELECT 1')),
  );
  sampledGauge({ name: 'launchgate_temporal_up', help: 'Whether Temporal answers this process.' }, () =>
    answers(temporal.isUp()),
  );
  return { stop: async () => tracer?.stop() };
}

/** The metrics in Prometheus's text format. */
export function scrape(): Promise<string> {
  // Watching the event loop wakes the process a hundred times a second, so it begins only once somebody looks.
  if (!metrics.getSingleMetric('process_start_time_seconds')) {
    collectDefaultMetrics({ register: metrics });
    // Gauges that are named like counters, which promtool refuses.
    for (const kind of ['handles', 'requests', 'resources']) metrics.removeSingleMetric(`nodejs_active_${kind}_total`);
  }
  return metrics.metrics();
}

async function answers(asking: Promise<unknown>): Promise<number> {
  return (await within(ANSWER_MS, asking).catch(() => false)) ? 1 : 0;
}
