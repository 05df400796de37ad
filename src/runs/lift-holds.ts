import pLimit from 'p-limit';
import { RESTORER } from '../plans/hold.js';
import type { Plans } from '../plans/plans.js';
import { holdUnfinished, lockRestores, resumeSchedules } from '../plans/restores.js';
import type { RestoreRow } from '../plans/tables/restore.rows.js';
import { endHold } from './release.js';
import { restart } from './run-control.js';

const AT_ONCE = 8;

/** For a switchover or an upgrade that lost nothing: all goes on as it was, in every tenant. It is safe to repeat. */
export async function liftHolds(
  plans: Plans,
  number: number,
  reason: string,
): Promise<{ plans: number; schedules: number }> {
  const { database } = plans;
  await holdUnfinished(plans);
  const schedules = await database.transaction(async (sql) => {
    await lockRestores(sql);
    const [asked, ...later] = await sql.query<RestoreRow[]>(
      'SELECT * FROM restores WHERE number >= $1 ORDER BY number',
      [number],
    );
    if (asked?.number !== number)
      throw new Error(`There is no restore ${number}. \`launchgate holds list\` shows each plan's.`);
    // A plan names only the first restore that held it.
    const standing = later.findLast(({ lifted_at }) => !lifted_at);
    if (standing)
      throw new Error(
        `Restore ${standing.number} came later (${standing.cause}). Lift it first; if it did lose something, resume the plans instead.`,
      );
    await sql.query('UPDATE restores SET lifted_at = now(), lift_reason = $2 WHERE number = $1 AND lifted_at IS NULL', [
      number,
      reason,
    ]);
    return resumeSchedules(sql, RESTORER, { restore: number });
  });

  const held = await database.query<{ id: string }[]>(
    "SELECT id FROM project_plans WHERE hold IS NOT NULL AND (hold ->> 'restore')::integer = $1",
    [number],
  );
  await pLimit(AT_ONCE).map(held, ({ id }) =>
    plans.change(RESTORER, id, async (change) => {
      const { hold, run: latest } = change.plan;
      if (hold?.restore !== number) return;
      endHold(change, hold, { lifted: true, reason });
      const run = latest > 0 ? await change.run() : undefined;
      if (run?.state === 'interrupted' && !hold.was_interrupted) await restart(change, run, 'its hold was lifted');
    }),
  );
  return { plans: held.length, schedules };
}
