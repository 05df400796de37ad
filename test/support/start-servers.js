import { runMigrations } from '../../dist/src/app/maintenance.js';
import { startPostgres } from '../../dist/src/app/embedded/postgres.js';
import { startTemporal } from '../../dist/src/app/embedded/temporal.js';
import { query, scratchFolder, withDatabaseName } from './servers.js';

/** No test kills this Postgres, and its data ends with the run. Those that do kill one start their own. */
const THROWAWAY = { fsync: 'off', full_page_writes: 'off' };

/** One Postgres and one Temporal for all integration tests. Each system clones the template and has its own task queue. */
export default async function startServers() {
  const folder = scratchFolder();
  globalThis.launchgateServers = { folder };
  const [postgres, temporal] = await Promise.all([startPostgres(folder, THROWAWAY), startTemporal(folder)]);
  await query(postgres.url, 'CREATE DATABASE migrated');
  await runMigrations({ DATABASE_URL: withDatabaseName(postgres.url, 'migrated') });
  process.env.LAUNCHGATE_TEST_SERVERS = JSON.stringify({
    postgres: postgres.url,
    temporal: temporal.address,
    ui: temporal.uiUrl,
  });
}
