import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import { within } from './timers.js';

/** A scrape answers in about this time, whatever is away. */
const PATIENCE_MS = 2000;
/** /metrics needs no key, so asking more often must not cost more. */
const FRESH_MS = 1000;

/**
 * This process's metrics. Anyone may read them, so a label's values are a fixed list or the names of MCP servers:
 * never a tenant, a plan, a person or anything that one typed.
 */
export const metrics = new Registry();

type Name = `launchgate_${string}`;

/** Give `values` for a label that has few. Each then starts at 0, without which Prometheus misses its first increase. */
export function counter<Label extends string = never>(
  name: `${Name}_total`,
  help: string,
  labelNames: readonly Label[] = [],
  values: readonly string[] = [],
): Counter<Label> {
  const made = new Counter({ name, help, labelNames, registers: [metrics] });
  for (const value of values) made.labels(value).inc(0);
  return made;
}

export function gauge<Label extends string = never>(
  name: Name,
  help: string,
  labelNames: readonly Label[] = [],
): Gauge<Label> {
  return new Gauge({ name, help, labelNames, registers: [metrics] });
}

export function histogram<Label extends string = never>(
  name: `${Name}_seconds`,
  help: string,
  buckets: number[],
  labelNames: readonly Label[] = [],
): Histogram<Label> {
  return new Histogram({ name, help, buckets, labelNames, registers: [metrics] });
}

/**
 * A gauge that is read at each scrape: a number, or one for each value of `label`. When `read` fails or is slow, the
 * scrape leaves the gauge out, which says "not known" where 0 or an old value would mislead.
 */
export function sampledGauge(
  { name, help, label }: { name: Name; help: string; label?: string },
  read: () => Promise<number | Record<string, number>>,
): void {
  const reading = sharedReading(read);
  metrics.removeSingleMetric(name);
  new Gauge({
    name,
    help,
    labelNames: label ? [label] : [],
    registers: [metrics],
    async collect() {
      const found = await within(PATIENCE_MS, reading()).catch(() => undefined);
      this.reset();
      if (typeof found === 'number') this.set(found);
      else if (!label) this.remove();
      else for (const [value, number] of Object.entries(found ?? {})) this.labels(value).set(number);
    },
  });
}

/** Those who ask while `read` is under way, or just after, share its answer. Several gauges can so share one query. */
export function sharedReading<T>(read: () => Promise<T>): () => Promise<T> {
  let latest: Promise<T> | undefined;
  let staleAt = 0;
  return () => {
    if (latest && performance.now() < staleAt) return latest;
    staleAt = Infinity;
    return (latest = read().finally(() => (staleAt = performance.now() + FRESH_MS)));
  };
}
