import { createHash } from 'node:crypto';
import { z } from 'zod';

/** A name that a plan gives to something of its own. It is safe as part of a file's name. */
export const ownName = z
  .string()
  .regex(
    /^[a-z0-9][a-z0-9_-]{0,79}$/,
    'use up to 80 lower-case letters, digits, "-" and "_"; the id of the plan will do',
  );

/** A file name that no other tenant can arrive at, even one whose name differs only in case or punctuation. */
export function scopedName(tenant: string, name: string): string {
  const readable = tenant.replace(/[^a-z0-9]/gi, '_').slice(0, 24);
  return `${readable}-${createHash('sha256').update(tenant).digest('hex').slice(0, 16)}-${name}`;
}
