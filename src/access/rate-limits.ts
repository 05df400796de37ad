import type { ServerResponse } from 'node:http';
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import { durationMs } from '../domain/duration.js';
import type { Principal } from '../domain/principal.js';
import { RateLimited } from '../platform/http/problems.js';
import type { Config } from '../platform/config/load-config.js';

/** Counts the requests of each key, and of each subject of an issuer, and those that a tenant has open. Each API process counts by itself. */
export class RateLimits {
  private readonly limiters = new Map<string, RateLimiterMemory>();
  private readonly open = new Map<string, number>();

  constructor(private readonly config: Config) {}

  async count({ tenant, subject, credential, is_root }: Principal, response?: ServerResponse): Promise<void> {
    if (is_root) return;
    const { requests, per } = this.config.tenant(tenant).rate_limit;
    const limit = `${requests} requests in ${per}`;
    const limiter =
      this.limiters.get(limit) ?? new RateLimiterMemory({ points: requests, duration: durationMs(per) / 1000 });
    this.limiters.set(limit, limiter);
    try {
      await limiter.consume(JSON.stringify([tenant, credential, subject]));
    } catch (refused) {
      if (!(refused instanceof RateLimiterRes)) throw refused;
      const seconds = Math.max(1, Math.ceil(refused.msBeforeNext / 1000));
      throw new RateLimited(`This key may make ${limit}. Try again in ${seconds} s.`, seconds);
    }
    if (response && !response.closed) this.countOpen(tenant, response);
  }

  private countOpen(tenant: string, response: ServerResponse): void {
    const { open_requests: limit } = this.config.tenant(tenant).limits;
    const add = (count: number): unknown => this.open.set(tenant, (this.open.get(tenant) ?? 0) + count);
    if ((this.open.get(tenant) ?? 0) >= limit)
      throw new RateLimited(`This tenant may have ${limit} requests and streams open at once. Try again in 1 s.`, 1);
    add(1);
    response.once('close', () => add(-1));
  }
}
