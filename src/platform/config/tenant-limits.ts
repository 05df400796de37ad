import { z } from 'zod';
import { closed } from '../../domain/faults.js';

const limit = (usual: number): z.ZodDefault<z.ZodInt> => z.int().min(1).max(1_000_000).default(usual);

/** How much of what tenants share one of them may hold at once. */
export const TenantLimits = closed({
  /** In each API, streams included. One more is refused. */
  open_requests: limit(1000),
  /** In each API. The rest wait. */
  drafts: limit(32),
  /** Handed to Temporal, and not yet begun by a worker. The rest wait in Postgres. */
  queued_runs: limit(100),
  /** In each worker. The rest are put off. */
  running_steps: limit(250),
});
