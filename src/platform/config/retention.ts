import { z } from 'zod';
import { durationMs, durationSchema } from '../../domain/duration.js';
import { closed } from '../../domain/faults.js';

/** `6m` is minutes, and whoever meant months would lose every record. */
export const KeepFor = durationSchema('36500d').refine((text) => durationMs(text) >= durationMs('1d'), {
  error: 'must be at least 1d; write it in days, such as 180d',
});

export const RetentionConfig = closed({ keep_for: KeepFor, keep_undoable: z.boolean().default(false) });
export type RetentionConfig = z.infer<typeof RetentionConfig>;
