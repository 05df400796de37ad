import { join } from 'node:path';
import { makeDataDir } from '../../platform/host/data-dir.js';
import { tryLock } from '../../platform/host/lock.js';
import { setUp } from '../../platform/host/set-up.js';
import { postgresRequirement } from '../embedded/postgres-requirement.js';
import { clusterVersion, startPostgres } from '../embedded/postgres.js';
import { devInfoIn } from '../service-env.js';

export interface Place {
  /** Absolute. */
  dataDir: string;
  env: NodeJS.ProcessEnv;
  /** Install what is missing without asking. */
  yes?: boolean;
}

/**
 * Gives `work` an environment with DATABASE_URL: its own, or that of the data folder's Postgres. Where `dev` is not
 * running, that is started for as long, and `dev` is kept out. Only with `mayCreate` is a new one made.
 */
export async function reachDatabase<T>(
  { dataDir, env, yes }: Place,
  work: (env: NodeJS.ProcessEnv) => Promise<T>,
  { mayCreate = false } = {},
): Promise<T> {
  if (env.DATABASE_URL?.trim()) return work(env);
  const version = await clusterVersion(dataDir);
  if (version === undefined && !mayCreate)
    throw new Error(
      `${dataDir} holds no database. Name the folder of \`launchgate dev\` with --data-dir, or set DATABASE_URL.`,
    );
  await makeDataDir(dataDir);
  const lock = await tryLock(join(dataDir, 'dev.lock'));
  if ('heldBy' in lock) {
    const DATABASE_URL = devInfoIn(dataDir)?.database_url;
    if (!DATABASE_URL)
      throw new Error(`Process ${lock.heldBy} is using ${dataDir}. Try again when it is ready, or has ended.`);
    return work({ ...env, DATABASE_URL });
  }
  try {
    await setUp([postgresRequirement(version)], { yes });
    const postgres = await startPostgres(dataDir);
    return await work({ ...env, DATABASE_URL: postgres.url }).finally(() => postgres.stop());
  } finally {
    await lock.release();
  }
}
