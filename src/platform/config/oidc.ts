import { z } from 'zod';
import { closed } from '../../domain/faults.js';
import { ROLES } from '../../domain/principal.js';
import { TrustedAddress } from './web-address.js';

const Claim = z.string().min(1);

export const IssuerConfig = closed({
  issuer: TrustedAddress,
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
}).refine(({ tenant, claims }) => (tenant === undefined) !== (claims.tenant === undefined), {
  error: 'give either "tenant", or in "claims.tenant" the claim that names it',
});
export type IssuerConfig = z.infer<typeof IssuerConfig>;

export const Issuers = z
  .array(IssuerConfig)
  .refine((issuers) => new Set(issuers.map(({ issuer }) => issuer)).size === issuers.length, {
    error: 'an issuer is listed twice',
  });
