import { createHash } from 'node:crypto';
import { z } from 'zod';

/** A name that a plan gives to something of its own. It is safe as part of a file's name. */
export const ownName = z
  .string()
  .regex(
    /^[a-z0-9][a-z0-9_-]{0,79}$/,
    'use up to 80 lower-case letters, digits, "-" and "_"; the id of the plan will do',
  );

/**
 * The name, for a call that changes or takes what it names. One that is a plan's id is that plan's alone: whoever can
 * read the id could otherwise reset its site's password, or have an undo delete the site. Any other is the tenant's.
 */
export function unlessAnotherPlans(name: string, planId: string | undefined): string {
  if (planId === undefined || name === planId || !z.guid().safeParse(name).success) return name;
  throw new Error(`"${name}" belongs to the plan of that id. Amend or undo that plan, or choose another name.`);
}

/** A file name that no other tenant can arrive at, even one whose name differs only in case or punctuation. */
export function scopedName(tenant: string, name: string): string {
  const readable = tenant.replace(/[^a-z0-9]/gi, '_').slice(0, 24);
  return `${readable}-${createHash('sha256').update(tenant).digest('hex').slice(0, 16)}-${name}`;
}
