import type { JWTPayload } from 'jose';
import { own, valueAt, type Json, type JsonObject } from '../domain/json.js';
import { Name, ROLES, Subject, type Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import type { IssuerConfig } from '../platform/config/oidc.js';

/** Who a verified token stands for. No token is ever the root, whatever its subject. */
export function principalOf(payload: JWTPayload, config: IssuerConfig): Principal {
  const { claims, issuer } = config;
  // A claim's own name may hold dots, as an address does; otherwise they lead into nested claims.
  const claim = (name: string): Json | undefined =>
    own(payload as JsonObject, name) ?? valueAt(payload as JsonObject, name.split('.'));
  const unusable = (name: string | undefined, what: string): Refusal =>
    new Refusal('unauthenticated', `The token's claim "${name}" must name its ${what}, and is missing or unusable.`);

  const named = Name.safeParse(claim(claims.subject)).data;
  const subject = named && Subject.safeParse(config.subject_prefix + named).data;
  if (!subject) throw unusable(claims.subject, 'subject');
  if (claims.subject === 'email' && String(payload.email_verified) === 'false')
    throw new Refusal('unauthenticated', "The token's email address has not been verified.");
  const tenant = config.tenant ?? Name.safeParse(claim(claims.tenant ?? '')).data;
  if (!tenant) throw unusable(claims.tenant, 'tenant');

  const given = claim(claims.roles);
  const values = typeof given === 'string' ? given.split(' ') : namesIn(given);
  const granted = config.roles ? values.flatMap((value): string[] => own(config.roles, value) ?? []) : values;
  const roles = ROLES.filter((role) => granted.includes(role));
  return { subject, tenant, roles, groups: namesIn(claim(claims.groups)), made_by: [], credential: `oidc:${issuer}` };
}

function namesIn(claim: Json | undefined): string[] {
  return (Array.isArray(claim) ? claim : [claim]).flatMap((item) => Name.safeParse(item).data ?? []);
}
