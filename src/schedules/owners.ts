import type { Keys } from '../access/keys.js';
import { hasRole, SYSTEM_PREFIX, type Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import type { ScheduleRow } from './schedule.rows.js';

/** The credential of a schedule that the configuration declares. */
export const DECLARED = 'configuration';

/** Whoever writes the configuration may use any capsule. Like every owner, it only requests: it approves nothing. */
export function declaredOwner(tenant: string, name: string): Principal {
  const subject = `${SYSTEM_PREFIX}schedule/${name}`;
  return { subject, tenant, roles: ['admin'], groups: [], made_by: [], credential: DECLARED };
}

export function assertCanOwn({ credential }: Principal): void {
  if (!credential.startsWith('oidc:')) return;
  throw new Refusal(
    'forbidden',
    "A schedule's owner needs an API key, as a token's rights cannot be read again when it fires. An admin makes one with POST /v1/keys.",
  );
}

/** The owner with the rights of this moment. Refuses if they may no longer request a plan. */
export async function ownerNow(keys: Keys, { tenant, name, owner, credential }: ScheduleRow): Promise<Principal> {
  if (credential === DECLARED) return declaredOwner(tenant, name);
  const holder = await keys.holderNow(credential);
  if (holder && hasRole(holder, 'requester')) return holder;
  throw new Refusal(
    'forbidden',
    `The key of its owner, ${owner}, has expired or been revoked. Whoever changes the schedule becomes its owner.`,
  );
}
