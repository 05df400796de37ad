import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Agent, request, RetryAgent } from 'undici';
import { messageOf } from '../domain/refusal.js';
import { readGeneratedKeys } from '../platform/generated-keys.js';

/** A running Launchgate, as a command reaches it: LAUNCHGATE_URL with LAUNCHGATE_KEY, else the local `dev`. */
export class Service {
  private readonly url: string;
  private readonly key: string;
  /** Waits as long as Retry-After says. */
  private readonly dispatcher = new RetryAgent(new Agent(), {
    statusCodes: [429, 503],
    errorCodes: ['ECONNRESET', 'UND_ERR_SOCKET'],
    maxTimeout: 3_600_000,
    throwOnError: false,
  });

  constructor(env: NodeJS.ProcessEnv, dataDir: string) {
    this.url = (env.LAUNCHGATE_URL || devUrl(dataDir)).replace(/\/+$/, '');
    if (!/^https?:\/\//i.test(this.url)) throw new Error('LAUNCHGATE_URL must start with http:// or https://.');
    // The local admin key is never sent to another address.
    const localKey = env.LAUNCHGATE_URL ? undefined : env.LAUNCHGATE_ADMIN_KEY || readGeneratedKeys(dataDir)?.admin_key;
    const key = env.LAUNCHGATE_KEY || localKey;
    if (!key) throw new Error(`Set LAUNCHGATE_KEY to a key or a token for ${this.url}.`);
    this.key = key.trim();
  }

  async get<Answer>(path: string, query: Record<string, string | number | undefined>): Promise<Answer> {
    const { statusCode, body } = await request(this.url + path, {
      query: Object.fromEntries(Object.entries(query).filter(([, value]) => value !== undefined)),
      headers: { authorization: `Bearer ${this.key}` },
      dispatcher: this.dispatcher,
    }).catch((cause: unknown) => {
      throw new Error(`Cannot reach Launchgate at ${this.url}: ${messageOf(cause)}`, { cause });
    });
    const answer = (await body.json().catch(() => undefined)) as (Answer & { detail?: string }) | undefined;
    if (statusCode === 200 && answer) return answer;
    throw new Error(answer?.detail ?? `${this.url} answered ${statusCode}, and not as Launchgate does.`);
  }
}

function devUrl(dataDir: string): string {
  const file = join(dataDir, 'dev.json');
  if (!existsSync(file))
    throw new Error(`No \`launchgate dev\` runs on ${dataDir}. Start it, or set LAUNCHGATE_URL and LAUNCHGATE_KEY.`);
  return (JSON.parse(readFileSync(file, 'utf8')) as { api_url: string }).api_url;
}
