import { z } from 'zod';

const UNIT_MS = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 } as const;
const DURATION = /^\s*(\d+(?:\.\d+)?)\s*(ms|s|m|h|d)\s*$/i;
const HOW = 'write a duration with its unit, such as 100ms, 5s, 5m, 2h or 7d';

/** NaN for what is not a duration. */
export function durationMs(text: string): number {
  const [, amount, unit] = DURATION.exec(text) ?? [];
  return unit ? Math.round(Number(amount) * UNIT_MS[unit.toLowerCase() as keyof typeof UNIT_MS]) : NaN;
}

export function formatDuration(ms: number): string {
  const [unit, size] = Object.entries(UNIT_MS).find(([, size]) => ms >= size && ms % size === 0) ?? ['ms', 1];
  return `${ms / size}${unit}`;
}

export function durationSchema(longest: string): z.ZodString {
  return z
    .string({ error: HOW })
    .refine((text) => durationMs(text) > 0, { error: HOW, abort: true })
    .refine((text) => durationMs(text) <= durationMs(longest), { error: `may be at most ${longest}` });
}
