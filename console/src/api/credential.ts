import type { IdTokenClaims } from 'oidc-client-ts';
import { useSyncExternalStore } from 'react';
import { Launchgate } from './client';
import type { Issuer } from './oidc';

/** What an issuer has given. The credential stays its first token, so that a renewal redraws nothing. */
export interface Grant {
  issuer: Issuer;
  access_token: string;
  refresh_token?: string;
  renew_at: number | null;
  profile: IdTokenClaims;
}

const STORED_AS = 'launchgate.key';
const GRANT_AS = 'launchgate.grant';
/** Only the admin key makes one. */
const SIGN_IN_TOKEN = /^lgs_[\w-]+$/;
const listeners = new Set<() => void>();

/** Kept across tabs, so that a link to a plan opens signed in. Null signs out. */
export function setCredential(key: string | null, grant?: Grant): void {
  if (grant) localStorage.setItem(GRANT_AS, JSON.stringify(grant));
  else localStorage.removeItem(GRANT_AS);
  if (key === null) localStorage.removeItem(STORED_AS);
  else localStorage.setItem(STORED_AS, key.trim());
  for (const listener of listeners) listener();
}

function grantBehind(credential: string): Grant | null {
  if (localStorage.getItem(STORED_AS) !== credential) return null;
  return JSON.parse(localStorage.getItem(GRANT_AS) ?? 'null') as Grant | null;
}

const isDue = (grant: Grant | null): grant is Grant =>
  Boolean(grant?.refresh_token) && Date.now() >= (grant?.renew_at ?? Infinity);

/** What to send for a credential now. An issuer may take a refresh token only once, so tabs renew in turn. */
export async function bearerFor(credential: string): Promise<string> {
  if (isDue(grantBehind(credential))) {
    await navigator.locks.request(GRANT_AS, async () => {
      const grant = grantBehind(credential);
      if (!isDue(grant)) return;
      const next = await (await import('./oidc')).renewed(grant);
      if (grantBehind(credential)) localStorage.setItem(GRANT_AS, JSON.stringify(next));
    });
  }
  return grantBehind(credential)?.access_token ?? credential;
}

/**
 * Takes the token from a sign-in link, and out of the address bar and the history. A key is not taken: whoever has one
 * could send a link under which its reader works, and types secrets, in the sender's name.
 */
export async function takeTokenFromLink(): Promise<void> {
  const token = new URLSearchParams(location.hash.slice(1)).get('key');
  if (!token) return;
  history.replaceState(history.state, '', location.pathname + location.search);
  if (!SIGN_IN_TOKEN.test(token)) return;
  // A dead link signs nobody out. Someone who is not signed in is told what is wrong with it.
  if (localStorage.getItem(STORED_AS) === null || (await isAccepted(token))) setCredential(token);
}

function isAccepted(key: string): Promise<boolean> {
  return new Launchgate({ url: location.origin, key }).http.GET('/v1/me').then(
    () => true,
    () => false,
  );
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  addEventListener('storage', listener);
  return () => {
    listeners.delete(listener);
    removeEventListener('storage', listener);
  };
}

export function useCredential(): string | null {
  return useSyncExternalStore(subscribe, () => localStorage.getItem(STORED_AS));
}
