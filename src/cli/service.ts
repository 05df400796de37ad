import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { LaunchgateOptions } from '../client/index.js';
import { readGeneratedKeys } from '../platform/generated-keys.js';

/** A running Launchgate, as a command reaches it: LAUNCHGATE_URL with LAUNCHGATE_KEY, else the local `dev`. */
export function locateService(env: NodeJS.ProcessEnv, dataDir: string): LaunchgateOptions {
  const url = env.LAUNCHGATE_URL?.trim() || devUrl(dataDir);
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new Error('LAUNCHGATE_URL must start with http:// or https://.');
  // The local admin key is never sent to another address.
  const localKey = env.LAUNCHGATE_URL ? undefined : env.LAUNCHGATE_ADMIN_KEY || readGeneratedKeys(dataDir)?.admin_key;
  const key = env.LAUNCHGATE_KEY || localKey;
  if (!key) throw new Error(`Set LAUNCHGATE_KEY to a key or a token for ${url}.`);
  return { url, key };
}

function devUrl(dataDir: string): string {
  const file = join(dataDir, 'dev.json');
  if (!existsSync(file))
    throw new Error(`No \`launchgate dev\` runs on ${dataDir}. Start it, or set LAUNCHGATE_URL and LAUNCHGATE_KEY.`);
  return (JSON.parse(readFileSync(file, 'utf8')) as { api_url: string }).api_url;
}
