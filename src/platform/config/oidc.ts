import { z } from 'zod';
import { closed } from '../../domain/faults.js';
import { ROLES } from '../../domain/principal.js';
import { TrustedAddress } from './web-address.js';

const Claim = z.string().min(1);

/** It is written into the console's content security policy, where these characters would mean more. */
const Origin = TrustedAddress.refine((url) => !/[*;,']/.test(new URL(url).host), { error: 'must name one host' });

/** A public client: all of this is told to anyone who asks. */
const ConsoleClient = closed({
  client_id: z.string().min(1),
  label: z.string().min(1).optional(),
  scope: z.string().min(1).default('openid'),
  parameters: z.record(z.string(), z.string()).default({}),
  origins: z.array(Origin).default([]),
});

export const IssuerConfig = closed({
  issuer: Origin,
  audience: z.string().min(1),
  jwks_uri: TrustedAddress.optional(),
  tenant: z.string().min(1).optional(),
  subject_prefix: z.string().default(''),
  claims: closed({
    subject: Claim.default('sub'),
    tenant: Claim.optional(),
    roles: Claim.default('roles'),
    groups: Claim.default('groups'),
  }).prefault({}),
  roles: z.record(z.string(), z.array(z.enum(ROLES))).optional(),
  console: ConsoleClient.optional(),
}).refine(({ tenant, claims }) => (tenant === undefined) !== (claims.tenant === undefined), {
  error: 'give either "tenant", or in "claims.tenant" the claim that names it',
});
export type IssuerConfig = z.infer<typeof IssuerConfig>;

export const Issuers = z
  .array(IssuerConfig)
  .refine((issuers) => new Set(issuers.map(({ issuer }) => issuer)).size === issuers.length, {
    error: 'an issuer is listed twice',
  });

/** Those that the console must reach to sign in. */
export function signInOrigins(issuers: readonly IssuerConfig[]): string[] {
  const addresses = issuers.flatMap(({ issuer, console: client }) => (client ? [issuer, ...client.origins] : []));
  return [...new Set(addresses.map((address) => new URL(address).origin))];
}
