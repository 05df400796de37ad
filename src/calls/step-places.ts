import { forTenant } from '../platform/fair-pool.js';

const SHORTEST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 30_000;

interface Holder {
  /** When each of its steps at work began. */
  steps: Set<{ since: number }>;
  /** When the last step that was put off comes back. */
  lineEndsAt: number;
}

/**
 * Shares a worker's activity slots among tenants. A step with no place is put off and not queued, since it would
 * hold a slot while it waited.
 */
export class StepPlaces {
  private readonly holders = new Map<string, Holder>();
  private taken = 0;

  constructor(
    private readonly slots: number,
    private readonly limitOf: (tenant: string) => number,
  ) {}

  /** A tenant takes no more places than it leaves free, so several that flood together still leave some. */
  run<T>(tenant: string, work: () => Promise<T>, putOff: (waitMs: number) => Promise<T>): Promise<T> {
    const holder = this.holders.get(tenant) ?? { steps: new Set(), lineEndsAt: 0 };
    const { size } = holder.steps;
    const hasPlace = size === 0 || size < Math.min(this.limitOf(tenant), this.slots - this.taken);
    return forTenant(
      () => tenant,
      () => (hasPlace ? this.hold(tenant, holder, work) : putOff(joinLine(holder))),
    );
  }

  private async hold<T>(tenant: string, holder: Holder, work: () => Promise<T>): Promise<T> {
    const step = { since: performance.now() };
    this.holders.set(tenant, holder);
    holder.steps.add(step);
    this.taken++;
    try {
      return await work();
    } finally {
      this.taken--;
      holder.steps.delete(step);
      if (holder.steps.size === 0) this.holders.delete(tenant);
    }
  }
}

/** Steps come back about as often as places come free, so that a backlog does not go round and round in Temporal. */
function joinLine(holder: Holder): number {
  const now = performance.now();
  const { size } = holder.steps;
  const meanAgeMs = [...holder.steps].reduce((sum, { since }) => sum + now - since, 0) / size;
  holder.lineEndsAt = Math.min(Math.max(holder.lineEndsAt, now) + meanAgeMs / size, now + LONGEST_WAIT_MS);
  return Math.max(SHORTEST_WAIT_MS, Math.round(holder.lineEndsAt - now));
}
