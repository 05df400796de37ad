import { Severity } from './shapes.js';

const POINTS: Record<Severity, number> = { critical: 25, high: 10, medium: 3, low: 1 };

/** 100 only with nothing open. It has no floor to hit, so a neglected repository's fixes still show. */
export function scoreOf(open: Record<Severity, number>): number {
  const points = Severity.options.reduce((sum, severity) => sum + POINTS[severity] * open[severity], 0);
  return Math.round(10_000 / (100 + points));
}
