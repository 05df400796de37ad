import { AsyncLocalStorage } from 'node:async_hooks';
import pg from 'pg';
import { FairShare } from './fair-share.js';

/** Of a pool, so that one tenant's slow statements leave connections to the others. */
const MOST_FOR_A_TENANT = 3 / 4;
/** Timers, and the reading of a key or a step before its tenant is known. No tenant has this name. */
const NO_TENANT = '';

type Connected = (error: Error | undefined, client: pg.PoolClient | undefined, release: () => void) => void;

const scope = new AsyncLocalStorage<() => string | undefined>();

/** The connections that `work` takes count as that tenant's. It is asked each time: a request's is not known at first. */
export function forTenant<T>(tenant: () => string | undefined, work: () => T): T {
  return scope.run(tenant, work);
}

/** A pool that serves tenants in turn, where pg's own serves requests in the order of their coming. */
export class FairPool extends pg.Pool {
  private readonly share: FairShare;
  private readonly holders = new Map<pg.PoolClient, string>();
  private releasedAt = -Infinity;

  constructor(config?: pg.PoolConfig) {
    super(config);
    const { max } = this.options;
    this.share = new FairShare(max, () => Math.ceil(max * MOST_FOR_A_TENANT));
    Object.defineProperty(this, 'waitingCount', { get: () => this.share.waiting });
    this.on('release', (_, client) => {
      this.releasedAt = performance.now();
      const tenant = this.holders.get(client);
      this.holders.delete(client);
      if (tenant !== undefined) this.share.giveBack(tenant);
    });
  }

  override connect(): Promise<pg.PoolClient>;
  override connect(callback: Connected): void;
  override connect(callback?: Connected): Promise<pg.PoolClient> | void {
    const connecting = this.connectInTurn(scope.getStore()?.() ?? NO_TENANT);
    if (!callback) return connecting;
    connecting.then(
      (client) => callback(undefined, client, client.release.bind(client)),
      (error: Error) => callback(error, undefined, () => undefined),
    );
  }

  private async connectInTurn(tenant: string): Promise<pg.PoolClient> {
    const patienceMs = this.options.connectionTimeoutMillis || undefined;
    // A long line that moves is no outage, and a request that was turned away would stop half way.
    const isStuck = (): boolean => performance.now() - this.releasedAt >= (patienceMs ?? 0);
    // In pg's own words, which count as the database being away.
    if (!(await this.share.take(tenant, patienceMs, isStuck)))
      throw new Error('timeout exceeded when trying to connect');
    try {
      const client = await super.connect();
      this.holders.set(client, tenant);
      return client;
    } catch (error) {
      this.share.giveBack(tenant);
      throw error;
    }
  }
}
