import { randomUUID } from 'node:crypto';
import type { EntityManager } from 'typeorm';
import { z } from 'zod';
import { firesAt, firingKey } from '../domain/schedule.js';
import { insertRows } from '../platform/rows.js';
import { FiringRow, ScheduleRow } from './schedule.rows.js';

/** A firing that waits for its plan. One whose key is known already is left as it is. */
export async function addFiring(
  sql: EntityManager,
  { id, tenant }: ScheduleRow,
  firing: Pick<FiringRow, 'key' | 'due_at' | 'triggered_by' | 'try_at'>,
): Promise<FiringRow> {
  const row: FiringRow = {
    id: randomUUID(),
    schedule_id: id,
    tenant,
    outcome: 'due',
    reason: null,
    plan_id: null,
    ...firing,
  };
  await insertRows(sql, FiringRow, [row], 'ON CONFLICT DO NOTHING');
  return row;
}

/**
 * What a worker does when Temporal says that a schedule has fired. Temporal may say so twice, or go by an older
 * version of the schedule, so only a time that the row agrees with counts. Returns whether this one did.
 */
export async function noteFiring(sql: EntityManager, scheduleId: string, time: Date): Promise<boolean> {
  const schedule = z.guid().safeParse(scheduleId).success ? await sql.findOneBy(ScheduleRow, { id: scheduleId }) : null;
  if (!schedule || schedule.paused || schedule.deleted_at) return false;
  if (time < schedule.timed_since || !firesAt(schedule.definition, time)) return false;
  const key = firingKey(schedule.definition, time);
  await addFiring(sql, schedule, { key, due_at: time, triggered_by: null, try_at: time });
  return true;
}
