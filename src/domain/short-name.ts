import { z } from 'zod';

/** One rule for every route, so that a session or a capsule that one accepts can be named in another. */
export const ShortName = z.string().trim().min(1).max(200);
