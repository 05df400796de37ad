import { z } from 'zod';
import type { Approval } from '../gate/gate.js';

/** Why a plan calls nothing until an operator resumes it. */
export interface Hold {
  restore: number;
  since: string;
  reason: string;
  /** Its run was interrupted already, so lifting the hold does not resume it. */
  was_interrupted?: boolean;
  /** Who has asked for which release, where that takes several people. */
  votes?: Record<string, Approval[]>;
}

export const HoldView = z
  .object({
    restore: z.int().describe('The number of the restore'),
    since: z.iso.datetime(),
    reason: z.string(),
    resume_votes: z.array(z.string()).describe('Who has asked for a resume that takes several people'),
  })
  .meta({ id: 'Hold' });

export function holdViewOf({ restore, since, reason, votes = {} }: Hold): z.infer<typeof HoldView> {
  return {
    restore,
    since,
    reason,
    resume_votes: Object.values(votes).flatMap((given) => given.map(({ subject }) => subject)),
  };
}
