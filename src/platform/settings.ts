import { readGeneratedKeys } from './generated-keys.js';
import { temporalAccessOf, type TemporalAccess } from './temporal-access.js';

const SHORTEST_KEY = 16;
/** In a smaller one, a tenant's share would be all of it. */
const SMALLEST_POOL = 4;

/** What the environment says. The configuration file says the rest. */
export interface Settings {
  databaseUrl: string;
  poolSize?: number;
  temporal: { address: string; namespace: string; access: TemporalAccess; taskQueue: string; uiUrl?: string };
  adminKey?: string;
  /** The first encrypts; all decrypt. */
  secretKeys: [current: string, ...old: string[]];
}

export function databaseUrlOf(env: NodeJS.ProcessEnv): string {
  return (
    env.DATABASE_URL?.trim() ||
    missing('DATABASE_URL', 'a Postgres address, such as postgres://user:password@host/launchgate')
  );
}

export function secretKeysOf(env: NodeJS.ProcessEnv, dataDir: string): Settings['secretKeys'] {
  const current =
    keyIn(env, 'LAUNCHGATE_SECRET_KEY') ??
    readGeneratedKeys(dataDir)?.secret_key ??
    missing('LAUNCHGATE_SECRET_KEY', 'a long random text, such as the output of `openssl rand -base64 32`');
  const old = (env.LAUNCHGATE_OLD_SECRET_KEYS ?? '').split(',').map((key) => key.trim());
  return [current, ...old.filter(Boolean)];
}

export function temporalSettingsOf(env: NodeJS.ProcessEnv): Settings['temporal'] {
  const address =
    env.TEMPORAL_ADDRESS?.trim() || missing('TEMPORAL_ADDRESS', "Temporal's host and port, such as localhost:7233");
  if (/^(https?|grpcs?):\/\//i.test(address))
    throw new Error('TEMPORAL_ADDRESS is a host and a port, with no scheme. For TLS, set TEMPORAL_TLS=true.');
  return {
    address,
    namespace: env.TEMPORAL_NAMESPACE?.trim() || 'default',
    access: temporalAccessOf(env),
    taskQueue: env.LAUNCHGATE_TASK_QUEUE || 'launchgate',
    uiUrl: env.TEMPORAL_UI_URL?.replace(/\/$/, '') || undefined,
  };
}

export function loadSettings(env: NodeJS.ProcessEnv, dataDir: string): Settings {
  return {
    databaseUrl: databaseUrlOf(env),
    poolSize: poolSizeOf(env),
    temporal: temporalSettingsOf(env),
    adminKey: keyIn(env, 'LAUNCHGATE_ADMIN_KEY') ?? readGeneratedKeys(dataDir)?.admin_key,
    secretKeys: secretKeysOf(env, dataDir),
  };
}

export function keyIn(env: NodeJS.ProcessEnv, name: string): string | undefined {
  const key = env[name]?.trim();
  if (key && key.length < SHORTEST_KEY)
    throw new Error(`${name} is too short; use ${SHORTEST_KEY} or more random characters`);
  return key || undefined;
}

function poolSizeOf(env: NodeJS.ProcessEnv): number | undefined {
  const text = env.LAUNCHGATE_POOL_SIZE?.trim();
  if (!text) return undefined;
  if (/^\d{1,3}$/.test(text) && Number(text) >= SMALLEST_POOL) return Number(text);
  throw new Error(`LAUNCHGATE_POOL_SIZE must be a whole number from ${SMALLEST_POOL} to 999, and is "${text}".`);
}

function missing(name: string, what: string): never {
  throw new Error(`${name} is not set. Set it to ${what}, or use \`launchgate dev\`, which needs no settings.`);
}
