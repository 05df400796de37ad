interface Lane {
  held: number;
  /** In the order of their coming. */
  waiting: Set<() => void>;
}

/**
 * Places that tenants share. A free place goes to the waiting tenant that holds the fewest, and among equals to each
 * in turn, so how long a tenant waits does not depend on how much another has asked for.
 */
export class FairShare {
  private readonly lanes = new Map<string, Lane>();
  private held = 0;

  constructor(
    private readonly places: number,
    private readonly limitOf: (tenant: string) => number,
  ) {}

  get waiting(): number {
    return [...this.lanes.values()].reduce((sum, { waiting }) => sum + waiting.size, 0);
  }

  async run<T>(tenant: string, work: () => Promise<T>): Promise<T> {
    await this.take(tenant);
    try {
      return await work();
    } finally {
      this.giveBack(tenant);
    }
  }

  /** Resolves with true once the tenant has a place, or with false when `patienceMs` have passed and `isHopeless`. */
  take(tenant: string, patienceMs?: number, isHopeless = (): boolean => true): Promise<boolean> {
    const lane = this.lanes.get(tenant) ?? { held: 0, waiting: new Set() };
    this.lanes.set(tenant, lane);
    return new Promise((resolve) => {
      const admit = (): void => (clearTimeout(timer), resolve(true));
      const giveUp = (): void => {
        if (!isHopeless()) return void timer?.refresh();
        lane.waiting.delete(admit);
        resolve(false);
      };
      const timer = patienceMs === undefined ? undefined : setTimeout(giveUp, patienceMs);
      lane.waiting.add(admit);
      this.admitNext();
    });
  }

  giveBack(tenant: string): void {
    const lane = this.lanes.get(tenant);
    if (!lane?.held) throw new Error(`the tenant "${tenant}" holds no place`);
    lane.held--;
    this.held--;
    this.admitNext();
  }

  private admitNext(): void {
    if (this.held >= this.places) return;
    let next: [string, Lane] | undefined;
    for (const [tenant, lane] of this.lanes) {
      if (lane.held + lane.waiting.size === 0) this.lanes.delete(tenant);
      else if (lane.waiting.size > 0 && lane.held < Math.min(next?.[1].held ?? Infinity, this.limitOf(tenant)))
        next = [tenant, lane];
    }
    const [admit] = next?.[1].waiting ?? [];
    if (!next || !admit) return;
    const [tenant, lane] = next;
    // To the back of the line.
    this.lanes.delete(tenant);
    this.lanes.set(tenant, lane);
    lane.waiting.delete(admit);
    lane.held++;
    this.held++;
    admit();
  }
}
