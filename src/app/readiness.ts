import { z } from 'zod';
import { Refusal } from '../domain/refusal.js';
import { within } from '../platform/timers.js';
import type { Core } from './core.js';

export const Readiness = z.object({ database: z.literal('up'), temporal: z.enum(['up', 'down']) });
export type Readiness = z.infer<typeof Readiness>;

/** Temporal's being down is reported, and is no reason to take a process away: approvals are kept until it is back. */
export async function readinessOf({ database, temporal }: Pick<Core, 'database' | 'temporal'>): Promise<Readiness> {
  const hasDatabase = database.query('SELECT 1').then(
    () => true,
    () => false,
  );
  const [isReady, hasTemporal] = await Promise.all([within(2000, hasDatabase), within(500, temporal.isUp())]);
  if (!isReady) throw new Refusal('unavailable', 'The database cannot be reached.');
  return { database: 'up', temporal: hasTemporal ? 'up' : 'down' };
}
