import {
  ScheduleNotFoundError,
  type Client,
  type ScheduleDescription,
  type ScheduleHandle,
  type ScheduleOptions,
} from '@temporalio/client';
import type { DataSource } from 'typeorm';
import { same } from '../domain/digest.js';
import { durationMs } from '../domain/duration.js';
import { messageOf } from '../domain/refusal.js';
import { firingKey, firingsAfter, LONGEST_CATCH_UP } from '../domain/schedule.js';
import type { Temporal } from '../platform/temporal.js';
import type { ScheduleRow } from './schedule.rows.js';
import { specOf } from './temporal-spec.js';

const FIRING_WORKFLOW = 'schedule_firing';
const AT_ONCE = 25;
const CHECK_EVERY_MS = 60_000;
const RETRY_MS = 3000;

type Schedule = ScheduleRow & { last_due_at: Date | null };

/** Brings Temporal in line with the rows: after each change, and again each minute, as it may have lost one. */
export class ScheduleSync {
  constructor(
    private readonly database: DataSource,
    private readonly temporal: Temporal,
  ) {}

  async syncDue(): Promise<void> {
    const [schedules] = await this.database.query<[Schedule[]]>(
      `UPDATE schedules SET sync_at = now() + $1 * interval '1 ms' WHERE id IN (
         SELECT id FROM schedules WHERE sync_at <= now() ORDER BY sync_at LIMIT $2 FOR NO KEY UPDATE SKIP LOCKED)
       RETURNING *, (SELECT max(due_at) FROM schedule_firings WHERE schedule_id = schedules.id AND triggered_by IS NULL) AS last_due_at`,
      [CHECK_EVERY_MS, AT_ONCE],
    );
    await Promise.all(schedules.map((schedule) => this.sync(schedule)));
  }

  private async sync(schedule: Schedule): Promise<void> {
    const { id, timed_since } = schedule;
    try {
      await this.temporal.briefly((client) => this.align(client, schedule));
    } catch (error) {
      // Whatever was done halfway is done again whole.
      await this.database.query(
        "UPDATE schedules SET sync_error = $2, synced_for = NULL, sync_at = now() + $3 * interval '1 ms' WHERE id = $1",
        [id, `Temporal: ${messageOf((error as Error).cause ?? error)}`, RETRY_MS],
      );
      return;
    }
    // If the row has changed meanwhile, this write may have undone a newer one, so it is compared again at once.
    await this.database.query(
      `UPDATE schedules SET synced_for = $2, sync_error = NULL,
         sync_at = CASE WHEN timed_since <> $2 THEN now() WHEN deleted_at IS NULL THEN sync_at END WHERE id = $1`,
      [id, timed_since],
    );
  }

  private async align(client: Client, schedule: Schedule): Promise<void> {
    const wanted = this.optionsOf(schedule);
    const handle = client.schedule.getHandle(wanted.scheduleId);
    const found = await handle.describe().catch((error: unknown) => {
      if (error instanceof ScheduleNotFoundError) return undefined;
      throw error;
    });
    if (schedule.deleted_at) return found && handle.delete();
    if (found && agrees(found, wanted, schedule)) return;
    await (found
      ? handle.update(() => ({ ...wanted, state: { paused: schedule.paused } }))
      : client.schedule.create(wanted));
    if (!schedule.paused) await fillGap(handle, schedule);
  }

  private optionsOf({ id, tenant, name, definition, paused }: ScheduleRow): ScheduleOptions {
    const scheduleId = `launchgate-schedule-${id}`;
    const { taskQueue } = this.temporal.settings;
    return {
      scheduleId,
      spec: specOf(definition),
      action: { type: 'startWorkflow', workflowType: FIRING_WORKFLOW, workflowId: scheduleId, taskQueue, args: [id] },
      // Lateness and overlap are judged from the rows, so that what is passed over is on the record.
      policies: { overlap: 'ALLOW_ALL', catchupWindow: LONGEST_CATCH_UP },
      state: { paused },
      memo: { tenant, name },
    };
  }
}

/** Temporal rewrites a spec, so it is judged by what it would do next. */
function agrees({ action, state, info }: ScheduleDescription, wanted: ScheduleOptions, row: ScheduleRow): boolean {
  const aim = ({ workflowType, taskQueue, args = [] }: ScheduleOptions['action']): unknown => [
    workflowType,
    taskQueue,
    args,
  ];
  if (row.synced_for?.getTime() !== row.timed_since.getTime()) return false;
  if (state.paused !== row.paused || !same(aim(action), aim(wanted.action))) return false;
  const coming = info.nextActionTimes.map((time) => firingKey(row.definition, time));
  return row.paused || firingsAfter(row.definition, new Date(), 3).every((time) => coming.includes(time.toISOString()));
}

/** Has Temporal fire the times that passed while it did not have the schedule as it is now. */
async function fillGap(handle: ScheduleHandle, { definition, timed_since, last_due_at }: Schedule): Promise<void> {
  const end = new Date();
  const start = new Date(
    Math.max(Number(timed_since), Number(last_due_at), Number(end) - durationMs(LONGEST_CATCH_UP)),
  );
  const [first] = firingsAfter(definition, start, 1);
  if (first && first <= end) await handle.backfill({ start, end, overlap: 'ALLOW_ALL' });
}
