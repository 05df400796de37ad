import cronstrue from 'cronstrue';
import type { Schemas } from '../../api/client';

export type Schedule = Schemas['Schedule'];

export const RECHECK_MS = 10_000;

export function timingOf({ cron, time_zone }: Schedule): string {
  try {
    return `${cronstrue.toString(cron, { use24HourTimeFormat: true })} (${time_zone})`;
  } catch {
    return `${cron} (${time_zone})`;
  }
}

export function statusOf({ deleted_at, paused }: Schedule): string {
  if (deleted_at) return 'deleted';
  return paused ? 'paused' : 'active';
}
