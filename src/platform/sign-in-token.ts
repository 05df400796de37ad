import { createHmac, timingSafeEqual } from 'node:crypto';

const LIFE_MS = 24 * 3_600_000;
const SHAPE = /^lgs_(\d{1,15})_([\w-]{43})$/;

function signature(adminKey: string, expiry: string): string {
  return createHmac('sha256', adminKey).update(`launchgate sign-in until ${expiry}`).digest('base64url');
}

/** Stands for the admin key for a day, so that a link can be printed without printing that key. */
export function signInToken(adminKey: string, now = Date.now()): string {
  const expiry = String(now + LIFE_MS);
  return `lgs_${expiry}_${signature(adminKey, expiry)}`;
}

/** Undefined for anything that `signInToken` did not make from this key. */
export function expiryOfSignIn(adminKey: string, token: string): Date | undefined {
  const [, expiry, signed] = SHAPE.exec(token) ?? [];
  if (expiry === undefined || signed === undefined) return undefined;
  return timingSafeEqual(Buffer.from(signed), Buffer.from(signature(adminKey, expiry)))
    ? new Date(Number(expiry))
    : undefined;
}
