import { z } from 'zod';
import { closed } from '../../domain/faults.js';

export const Reason = z.string().max(2000);

/** The body of a request that only needs to say why. */
export const ReasonRequest = closed({ reason: Reason.optional() });
export type ReasonRequest = z.infer<typeof ReasonRequest>;
