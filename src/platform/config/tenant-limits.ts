import { z } from 'zod';
import { closed } from '../../domain/faults.js';

const limit = (usual: number): z.ZodDefault<z.ZodInt> => z.int().min(1).max(1_000_000).default(usual);

/** How much of what tenants share one of them may hold at once. */
export const TenantLimits = closed({
  /** In each API, streams included. One more is refused. */
  open_requests: limit(1000),
  /** In each API. The rest wait. */
  drafts: limit(32),
  /** Those that wait for a worker, to begin or for a step that is due. Further ones wait in Postgres to begin. */
  busy_runs: limit(50),
  /** In each worker. The rest are put off. */
  running_steps: limit(250),
});
