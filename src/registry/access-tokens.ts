import { fetch } from 'undici';
import { z } from 'zod';
import { digestOf } from '../domain/digest.js';
import { parseJson } from '../domain/json.js';
import { RecentMap } from '../domain/recent-map.js';
import type { ClientCredentials } from '../platform/config/server.js';
import { TrustedAddress } from '../platform/config/web-address.js';
import { explain } from './explain.js';
import { NeverSent } from './never-sent.js';

const ANSWER_MS = 15_000;
/** A token is renewed this long before it expires, or half way through a shorter life. */
const MARGIN_MS = 60_000;

const Issued = z.object({ access_token: z.string().regex(/^[!-~]+$/), expires_in: z.coerce.number().catch(300) });
const Refused = z.object({ error: z.string(), error_description: z.string().optional() });

/** Providers count the tokens that they issue, so a token outlives the connection that asked for it. */
const byClient = new RecentMap<string, AccessTokens>(1000);

/** The tokens of one OAuth client, by the client-credentials grant. */
export class AccessTokens {
  private current?: { token: string; renewAt: number };
  private asking?: Promise<string>;

  private constructor(private readonly client: ClientCredentials) {}

  static of(client: ClientCredentials): AccessTokens {
    const fault = TrustedAddress.safeParse(client.token_url).error?.issues[0];
    if (fault) throw new Error(`its "oauth.token_url" ${fault.message}`);
    return byClient.obtain(digestOf(client), () => new AccessTokens(client));
  }

  async get(): Promise<string> {
    if (this.current && Date.now() < this.current.renewAt) return this.current.token;
    this.asking ??= this.ask().finally(() => (this.asking = undefined));
    return this.asking.catch((cause: unknown) => {
      throw new NeverSent(`no access token from ${new URL(this.client.token_url).host}: ${explain(cause)}`);
    });
  }

  /** The server has refused it. */
  forget(token: string): void {
    if (this.current?.token === token) this.current = undefined;
  }

  private async ask(): Promise<string> {
    const { token_url, client_id, client_secret, client_auth, ...wanted } = this.client;
    const isBasic = client_auth === 'basic';
    const basic = btoa([client_id, client_secret].map(encodeURIComponent).join(':'));
    const fields = { grant_type: 'client_credentials', ...wanted, ...(!isBasic && { client_id, client_secret }) };
    const askedAt = Date.now();
    const response = await fetch(token_url, {
      method: 'POST',
      headers: {
        accept: 'application/json',
        'content-type': 'application/x-www-form-urlencoded',
        ...(isBasic && { authorization: `Basic ${basic}` }),
      },
      body: String(new URLSearchParams(fields)),
      // A redirect would carry the secret to an address that the operator never wrote.
      redirect: 'manual',
      signal: AbortSignal.timeout(ANSWER_MS),
    });
    const body = parseJson(await response.text());
    const issued = Issued.safeParse(body).data;
    if (!response.ok || !issued) {
      const { error = 'with no token', error_description } = Refused.safeParse(body).data ?? {};
      throw new Error(
        `it answered HTTP ${response.status} ${error}${error_description ? ` (${error_description})` : ''}`,
      );
    }
    const lifeMs = issued.expires_in * 1000;
    this.current = { token: issued.access_token, renewAt: askedAt + Math.max(lifeMs - MARGIN_MS, lifeMs / 2) };
    return issued.access_token;
  }
}
