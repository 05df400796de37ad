import { pino } from 'pino';
import type { DataSource } from 'typeorm';
import { messageOf } from '../../domain/refusal.js';
import { assertMigrated, openDatabase } from '../../platform/database.js';
import { secretKeysOf, temporalSettingsOf } from '../../platform/settings.js';
import { Temporal } from '../../platform/temporal.js';
import { SCHEMA } from '../schema.js';
import { findingsOf, type Finding } from './finding.js';

const SILENT = pino({ enabled: false });
const ACTIVITY_QUEUE = 2;
/** A worker asks for work at least once a minute. Temporal remembers one for five. */
const POLLED_WITHIN_S = 90;
const NO_SERVICE = 'Start `launchgate dev`, or set it to a server of your own.';

/** The database is given only if it can be used. Whoever takes it destroys it. */
export async function examineDatabase(env: NodeJS.ProcessEnv): Promise<{ finding: Finding; database?: DataSource }> {
  const { ok, warning, failed } = findingsOf('database');
  if (!env.DATABASE_URL) return { finding: warning('DATABASE_URL is not set, and no dev runs here', NO_SERVICE) };
  let database: DataSource | undefined;
  try {
    database = await openDatabase(env.DATABASE_URL, SCHEMA, SILENT);
    await assertMigrated(database);
    return { finding: ok('Postgres answers, and its tables are up to date'), database };
  } catch (error) {
    await database?.destroy();
    return { finding: failed(messageOf(error)) };
  }
}

/** `dev` makes its keys when it first starts, so they are missed only beside a database. */
export function examineKeys(env: NodeJS.ProcessEnv, dataDir: string): Finding[] {
  const { ok, failed } = findingsOf('keys');
  if (!env.DATABASE_URL) return [];
  try {
    secretKeysOf(env, dataDir);
    return [ok('a secret key is set')];
  } catch (error) {
    return [failed(messageOf(error))];
  }
}

/** Temporal, and a worker for the main task queue, for each of `queues`, and for the data folder that new plans would use. */
export async function examineTemporal(
  env: NodeJS.ProcessEnv,
  queues: readonly string[],
  hostQueue?: string,
): Promise<Finding[]> {
  const { ok, warning, failed } = findingsOf('temporal');
  if (!env.TEMPORAL_ADDRESS) return [warning('TEMPORAL_ADDRESS is not set, and no dev runs here', NO_SERVICE)];
  let temporal: Temporal;
  try {
    temporal = new Temporal(temporalSettingsOf(env), SILENT);
  } catch (error) {
    return [failed(messageOf(error))];
  }
  const { address, namespace, taskQueue } = temporal.settings;
  try {
    const whyDown = await temporal.whyDown();
    if (whyDown) return [failed(whyDown)];
    const workers = await Promise.all(
      [...new Set([taskQueue, ...queues, ...(hostQueue ? [hostQueue] : [])])].map((queue) =>
        examineQueue(temporal, queue, hostQueue),
      ),
    );
    return [ok(`Temporal answers at ${address}, in the namespace "${namespace}"`), ...workers];
  } catch (error) {
    const cure = 'Create the namespace, or check TEMPORAL_NAMESPACE and that the credentials are for it.';
    return [failed(`the namespace "${namespace}" cannot be used: ${messageOf(error)}`, cure)];
  } finally {
    await temporal.stop();
  }
}

async function examineQueue(temporal: Temporal, name: string, hostQueue?: string): Promise<Finding> {
  const { ok, warning, failed } = findingsOf('workers');
  const { namespace, taskQueue } = temporal.settings;
  const { pollers } = await temporal.briefly(({ workflowService }) =>
    workflowService.describeTaskQueue({ namespace, taskQueue: { name }, taskQueueType: ACTIVITY_QUEUE }),
  );
  // Temporal lists the pollers of only one of a queue's partitions, so their number would be too low at times.
  const isServed = pollers.some(
    ({ lastAccessTime }) => Date.now() / 1000 - Number(lastAccessTime?.seconds ?? 0) < POLLED_WITHIN_S,
  );
  if (isServed) return ok(`the task queue "${name}" has a worker`);
  if (name === hostQueue) {
    const message = `no worker serves a data folder, so the steps of built-in servers that keep state in one wait`;
    return warning(message, 'Run `launchgate worker` with no --task-queue, or give those servers a "task_queue".');
  }
  const flag = name === taskQueue ? '' : ` --task-queue ${name}`;
  return failed(`the task queue "${name}" has no worker, so its steps wait`, `Run \`launchgate worker${flag}\`.`);
}
