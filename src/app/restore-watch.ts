import { Plans } from '../plans/plans.js';
import { openDatabase } from '../platform/database.js';
import { RestoreWatch } from '../runs/restore-watch.js';
import type { Core } from './core.js';
import { SCHEMA } from './schema.js';

export function restoreWatchOf({ settings, config, database, plans, log }: Core): RestoreWatch {
  const withOwnPool = async (work: (plans: Plans) => Promise<void>): Promise<void> => {
    const own = await openDatabase(settings.databaseUrl, SCHEMA, log);
    await work(new Plans(own, plans.vault, plans.signer, config)).finally(() => own.destroy());
  };
  return new RestoreWatch(database, withOwnPool, log);
}
