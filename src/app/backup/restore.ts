import { basename } from 'node:path';
import type { DataSource } from 'typeorm';
import { Cipher } from '../../platform/cipher.js';
import { migrate } from '../../platform/database.js';
import { generateKeys, readGeneratedKeys } from '../../platform/generated-keys.js';
import { runProgram } from '../../platform/host/run-program.js';
import { databaseUrlOf, keyIn, secretKeysOf } from '../../platform/settings.js';
import { DECLARED } from '../../schedules/owners.js';
import { withDatabase } from '../maintenance.js';
import { assertArchive, examineArchive } from './archive.js';
import { hasOurTables, toolsFor } from './backup.js';
import { placeHolds, plansOn, type Holding, type Placed } from './holds.js';
import { libpqTarget } from './postgres-tools.js';
import { reachDatabase, type Place } from './reach-database.js';

export interface Restoring extends Holding {
  /** Go on although the key of some secrets is missing. */
  withoutSecrets?: boolean;
}

/** The tables that get rows from merely starting the service, and which of their rows come of more than that. */
const IN_USE: Partial<Record<string, string>> = {
  ...Object.fromEntries(
    [
      'migrations',
      'signing_keys',
      'event_followers',
      'database_identity',
      'restores',
      'server_reports',
      'worker_hosts',
      'schedule_firings',
    ].map((table) => [table, 'false']),
  ),
  schedules: `credential <> '${DECLARED}'`,
};

/** Loads a backup into a database that holds nothing, brings it up to date, and holds its unfinished plans. */
export async function restore(file: string, options: Restoring): Promise<Placed> {
  await assertArchive(file);
  const load = (env: NodeJS.ProcessEnv): Promise<Placed> =>
    withDatabase(env, async (database) => {
      const tools = await toolsFor(database, options);
      const { migrations, sealedWith } = await examineArchive(tools, file);
      const isMigrated = await hasOurTables(database);
      if (isMigrated) await assertReplaceable(database, migrations);
      if (!options.withoutSecrets) assertKeysAtHand(sealedWith, options);
      if (!options.env.DATABASE_URL?.trim()) generateKeys(options.dataDir);
      const plans = plansOn(database, options);

      const target = libpqTarget(databaseUrlOf(env));
      const flags = ['--single-transaction', '--no-owner', '--no-privileges', '--no-comments', '--no-password'];
      if (isMigrated) flags.push('--clean', '--if-exists');
      await runProgram(tools.pg_restore, [...flags, `--dbname=${target.dbname}`, file], {
        env: { ...tools.env, ...target.env },
      });
      // If this process ends here, the service notices the new tables, and holds the plans itself.
      await migrate(database);
      return placeHolds(plans, `it was restored from ${basename(file)}`, options);
    });
  return reachDatabase(options, load, { mayCreate: true });
}

async function assertReplaceable(database: DataSource, migrations: readonly string[]): Promise<void> {
  const elsewhere = 'Restore into a new database, or a new --data-dir.';
  const tables = await database.query<{ name: string }[]>(
    "SELECT relid::regclass::text AS name FROM pg_stat_user_tables ORDER BY relname <> 'project_plans'",
  );
  for (const { name } of tables) {
    const rows = await database.query<unknown[]>(`SELECT FROM ${name} WHERE ${IN_USE[name] ?? 'true'} LIMIT 1`);
    const what = name === 'project_plans' ? 'plans' : `rows in ${name}`;
    if (rows.length > 0) throw new Error(`That database holds ${what}, and a restore overwrites nothing. ${elsewhere}`);
  }
  const newer = await database.query<unknown[]>('SELECT FROM migrations WHERE name <> ALL ($1)', [migrations]);
  if (newer.length > 0)
    throw new Error(`That database has the tables of a newer version than the backup's. ${elsewhere}`);
  const others = await database.query<unknown[]>(
    "SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'launchgate' AND pid <> pg_backend_pid()",
  );
  if (others.length > 0) throw new Error('Launchgate is running on that database. Stop every API and worker first.');
}

function assertKeysAtHand(sealedWith: ReadonlySet<string>, { env, dataDir }: Place): void {
  const hasKey = keyIn(env, 'LAUNCHGATE_SECRET_KEY') ?? readGeneratedKeys(dataDir);
  const atHand = (hasKey ? secretKeysOf(env, dataDir) : []).map((key) => new Cipher([key]).currentPrefix);
  if ([...sealedWith].every((prefix) => atHand.includes(prefix))) return;
  throw new Error(
    "The backup's secrets were encrypted with a key that is not here. Set LAUNCHGATE_SECRET_KEY or LAUNCHGATE_OLD_SECRET_KEYS " +
      `to it, or copy the old data folder's keys.json into ${dataDir}. If it is lost, add --without-secrets. Nothing was changed.`,
  );
}
