import type { DataSource } from 'typeorm';
import { RESTORER } from '../../plans/hold.js';
import { Plans } from '../../plans/plans.js';
import { holdUnfinished, noteRestore } from '../../plans/restores.js';
import { Signer } from '../../plans/signer.js';
import { Vault } from '../../plans/vault.js';
import { Cipher } from '../../platform/cipher.js';
import { loadConfig } from '../../platform/config/load-config.js';
import { assertMigrated } from '../../platform/database.js';
import { secretKeysOf } from '../../platform/settings.js';
import { liftHolds } from '../../runs/lift-holds.js';
import { withDatabase } from '../maintenance.js';
import { reachDatabase, type Place } from './reach-database.js';

export interface Holding extends Place {
  config?: string;
  revokeKeys?: boolean;
}

export interface Placed {
  restore: number;
  /** Of all tenants. */
  plans: number;
  schedules: number;
  /** Those that are valid, or with `revokeKeys` were. */
  keys: number;
}

const VALID_KEYS = 'revoked_at IS NULL AND (expires_at IS NULL OR expires_at > now())';

export function plansOn(database: DataSource, { env, dataDir, config }: Holding): Plans {
  const cipher = new Cipher(secretKeysOf(env, dataDir));
  return new Plans(database, new Vault(cipher), new Signer(cipher), loadConfig(config, env));
}

export async function placeHolds(plans: Plans, cause: string, { revokeKeys }: Holding): Promise<Placed> {
  const { database } = plans;
  const { number, noticed_at } = await database.transaction((sql) => noteRestore(sql, cause));
  await holdUnfinished(plans);
  const [counts] = await database.query<[Omit<Placed, 'restore'>]>(
    `SELECT (SELECT count(*)::int FROM project_plans WHERE hold IS NOT NULL) AS plans,
            (SELECT count(*)::int FROM schedules WHERE timed_since = $1) AS schedules,
            (SELECT count(*)::int FROM api_keys WHERE ${VALID_KEYS}) AS keys`,
    [noticed_at],
  );
  if (revokeKeys)
    await database.query(`UPDATE api_keys SET revoked_at = now(), revoked_by = $1 WHERE ${VALID_KEYS}`, [RESTORER]);
  return { restore: number, ...counts };
}

export function holdAfterRestore(reason: string | undefined, options: Holding): Promise<Placed> {
  const cause = `an administrator said that it was restored${reason ? ` (${reason})` : ''}`;
  return withPlans(options, (plans) => placeHolds(plans, cause, options));
}

export function lift(restore: number, reason: string, options: Holding): ReturnType<typeof liftHolds> {
  return withPlans(options, (plans) => liftHolds(plans, restore, reason));
}

function withPlans<T>(options: Holding, work: (plans: Plans) => Promise<T>): Promise<T> {
  return reachDatabase(options, (env) =>
    withDatabase(env, async (database) => {
      await assertMigrated(database);
      return work(plansOn(database, options));
    }),
  );
}
