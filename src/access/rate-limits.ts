import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import { durationMs } from '../domain/duration.js';
import type { Principal } from '../domain/principal.js';
import { RateLimited } from '../platform/http/problems.js';
import type { Config } from '../platform/config/load-config.js';

/** Counts the requests of each key, and of each subject of an issuer. Each API process counts by itself. */
export class RateLimits {
  private readonly limiters = new Map<string, RateLimiterMemory>();

  constructor(private readonly config: Config) {}

  async count({ tenant, subject, credential, is_root }: Principal): Promise<void> {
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
  }
}
