import { createRemoteJWKSet, decodeJwt, errors, jwtVerify, type JWTPayload, type JWTVerifyGetKey } from 'jose';
import { z } from 'zod';
import type { Principal } from '../domain/principal.js';
import { messageOf, Refusal } from '../domain/refusal.js';
import type { IssuerConfig } from '../platform/config/oidc.js';
import { TrustedAddress } from '../platform/config/web-address.js';
import { principalOf } from './token-claims.js';

const ALGORITHMS = [
  'RS256',
  'RS384',
  'RS512',
  'PS256',
  'PS384',
  'PS512',
  'ES256',
  'ES384',
  'ES512',
  'EdDSA',
  'Ed25519',
];
const CLOCK_TOLERANCE_S = 5;
const PROVIDER_TIMEOUT_MS = 5000;
/** How soon a token with an unknown key may make us ask the provider again. */
const KEY_REFRESH_PAUSE_MS = 5000;

/** OIDC bearer tokens. Only a configured issuer is ever contacted, whatever a token names. */
export class Tokens {
  private readonly keySets = new Map<string, Promise<JWTVerifyGetKey>>();

  constructor(private readonly issuers: readonly IssuerConfig[]) {}

  /** Undefined for what is not a JWT. */
  async holderOf(token: string): Promise<Principal | undefined> {
    const unverified = claimsIn(token);
    if (!unverified) return undefined;
    const config = this.issuers.find(({ issuer }) => issuer === unverified.iss);
    if (!config)
      throw new Refusal('unauthenticated', 'The issuer of this token is not under "oidc" in the configuration.');
    try {
      const { payload } = await jwtVerify(token, (...signed) => this.keyFor(config, ...signed), {
        issuer: config.issuer,
        audience: config.audience,
        algorithms: ALGORITHMS,
        requiredClaims: ['exp'],
        clockTolerance: CLOCK_TOLERANCE_S,
      });
      return principalOf(payload, config);
    } catch (error) {
      if (!(error instanceof errors.JOSEError)) throw error;
      const why = error instanceof errors.JWTExpired ? 'has expired. Get a new one' : `is refused: ${error.message}`;
      throw new Refusal('unauthenticated', `This token ${why}.`);
    }
  }

  /** A provider that is down is not the token's fault: that is 503, and the next request tries again. */
  private async keyFor(
    config: IssuerConfig,
    ...signed: Parameters<JWTVerifyGetKey>
  ): Promise<Awaited<ReturnType<JWTVerifyGetKey>>> {
    const keySet = this.keySets.get(config.issuer) ?? findKeySet(config);
    this.keySets.set(config.issuer, keySet);
    try {
      return await (
        await keySet
      )(...signed);
    } catch (error) {
      if (error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWKSMultipleMatchingKeys) throw error;
      await keySet.catch(() => this.keySets.delete(config.issuer));
      const why = messageOf((error as Error).cause ?? error);
      throw new Refusal('unavailable', `The keys of ${config.issuer} cannot be read: ${why}. Try again.`);
    }
  }
}

function claimsIn(token: string): JWTPayload | undefined {
  // Most requests bring a key, and should not each pay for an exception.
  if (!token.includes('.')) return undefined;
  try {
    return decodeJwt(token);
  } catch {
    return undefined;
  }
}

async function findKeySet({ issuer, jwks_uri }: IssuerConfig): Promise<JWTVerifyGetKey> {
  return createRemoteJWKSet(new URL(jwks_uri ?? (await discoverKeys(issuer))), {
    timeoutDuration: PROVIDER_TIMEOUT_MS,
    cooldownDuration: KEY_REFRESH_PAUSE_MS,
  });
}

async function discoverKeys(issuer: string): Promise<string> {
  const response = await fetch(`${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`, {
    signal: AbortSignal.timeout(PROVIDER_TIMEOUT_MS),
    redirect: 'error',
  });
  if (!response.ok) throw new Error(`its discovery document answers ${response.status}`);
  const { data } = z.object({ issuer: z.literal(issuer), jwks_uri: TrustedAddress }).safeParse(await response.json());
  if (!data) throw new Error('its discovery document names another issuer, or no https jwks_uri');
  return data.jwks_uri;
}
