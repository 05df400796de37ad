import type { FetchLike } from '@modelcontextprotocol/client';
import { Agent, fetch, Headers, type RequestInit, type Response } from 'undici';
import type { AccessTokens } from './access-tokens.js';
import type { Credentials } from './credentials.js';
import { TurnedAway, turnsAway } from './never-sent.js';

// Node's own fetch gives up after five minutes; only a step's timeout may end its wait.
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

/** A server on the network, and how to be let in. */
export class Remote {
  constructor(
    readonly url: URL,
    private readonly headers: Record<string, string>,
    private readonly credentials: Credentials,
    private readonly tokens?: AccessTokens,
  ) {}

  /** A token that is refused may have been revoked. No tool saw that request, so it is made once more, with a new one. */
  async authorized<T>(request: (headers: Record<string, string>) => Promise<T>, isRetry = false): Promise<T> {
    if (!this.tokens) return request(this.headers);
    const token = await this.tokens.get();
    this.credentials.addToken(token);
    try {
      return await request({ ...this.headers, authorization: `Bearer ${token}` });
    } catch (error) {
      if (isRetry || !(error instanceof TurnedAway) || error.status !== 401) throw error;
      this.tokens.forget(token);
      return this.authorized(request, true);
    }
  }

  readonly fetch: FetchLike = (url, init) =>
    this.authorized(async (own): Promise<Response> => {
      const request = init as RequestInit;
      const headers = new Headers(own);
      for (const [name, value] of new Headers(request.headers)) headers.set(name, value);
      const response = await fetch(url, { ...request, headers, dispatcher });
      if (!turnsAway(response.status)) return response;
      await response.body?.cancel();
      throw new TurnedAway(response.status, response.headers.get('retry-after'));
    });
}
