import type { Keys } from '../access/keys.js';
import type { Analyzer } from '../intake/analyzer.js';
import type { CapsuleChooser } from '../planner/choose-capsule.js';
import { Cipher } from '../platform/cipher.js';
import { repeat } from '../platform/timers.js';
import { Firings } from '../schedules/firings.js';
import { ScheduleReader } from '../schedules/schedule-reader.js';
import { ScheduleSync } from '../schedules/schedule-sync.js';
import { Schedules } from '../schedules/schedules.js';
import { SealedAnswers } from '../schedules/sealed-answers.js';
import type { Core } from './core.js';
import type { Teardown } from './teardown.js';

const SWEEP_MS = 1000;

/** Returns the services that the routes need. */
export async function startSchedules(
  { settings, config, database, temporal, log }: Core,
  { analyzer, chooser, keys }: { analyzer: Analyzer; chooser: CapsuleChooser; keys: Keys },
  teardown: Teardown,
): Promise<object[]> {
  const answers = new SealedAnswers(new Cipher(settings.secretKeys));
  const schedules = new Schedules(database, chooser, answers, log);
  const firings = new Firings(database, analyzer, keys, answers, log);
  const sync = new ScheduleSync(database, temporal);
  await schedules.declare(config);
  teardown.add(repeat('syncing schedules', SWEEP_MS, log, () => sync.syncDue()));
  teardown.add(repeat('planning firings', SWEEP_MS, log, () => firings.planDue()));
  return [schedules, firings, new ScheduleReader(database)];
}
