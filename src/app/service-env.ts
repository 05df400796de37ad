import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { withoutTemporalSettings } from '../platform/temporal-access.js';
import type { DevInfo } from './embedded/dev-stack.js';

export function devInfoIn(dataDir: string): DevInfo | undefined {
  const file = join(dataDir, 'dev.json');
  return existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as DevInfo) : undefined;
}

/** The environment, with the Postgres and Temporal of the local `dev` where it names none. */
export function serviceEnv(env: NodeJS.ProcessEnv, dataDir: string): NodeJS.ProcessEnv {
  const dev = devInfoIn(dataDir);
  return {
    ...(env.TEMPORAL_ADDRESS?.trim() ? env : withoutTemporalSettings(env)),
    DATABASE_URL: env.DATABASE_URL?.trim() || dev?.database_url,
    TEMPORAL_ADDRESS: env.TEMPORAL_ADDRESS?.trim() || dev?.temporal_address,
  };
}
