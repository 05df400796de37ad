import { z } from 'zod';

export const HOSTING_TARGETS = ['local', 'local_docker', 'kubernetes', 'managed'] as const;
export type HostingTarget = (typeof HOSTING_TARGETS)[number];

/** A namespace, or the operator's name for a WordPress that exists. */
export const PLACE = '[a-z0-9][a-z0-9_-]{0,62}';

/**
 * A site's name says where it is. So no tool has to remember that, and a plan that moves its site changes the arguments
 * of every step, which then runs again in the new place.
 */
export const siteName = z
  .string()
  .regex(
    new RegExp(`^(local_docker/|(kubernetes|managed)/${PLACE}/)?[a-z0-9][a-z0-9_-]{0,79}$`),
    'use up to 80 lower-case letters, digits, "-" and "_"; the id of the plan will do. For a site that is not local, ' +
      'put "local_docker/", "kubernetes/NAMESPACE/" or "managed/SITE/" before it',
  )
  .describe(
    'NAME, local_docker/NAME, kubernetes/NAMESPACE/NAME or managed/SITE/NAME. The id of the plan is a good NAME.',
  );

export interface SiteName {
  target: HostingTarget;
  /** Empty on this machine. */
  place: string;
  name: string;
}

export function readSiteName(site: string): SiteName {
  const parts = site.split('/');
  const name = parts.pop() ?? '';
  const [target = 'local', place = ''] = parts;
  return { target: z.enum(HOSTING_TARGETS).parse(target), place, name };
}
