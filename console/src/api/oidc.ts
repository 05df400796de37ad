import { ErrorResponse, OidcClient, WebStorageStateStore, type SigninResponse } from 'oidc-client-ts';
import type { Schemas } from './client';
import type { Grant } from './credential';

export type Issuer = Schemas['SignInIssuer'];

/** What this tab keeps while the person is at the issuer. */
interface Journey {
  issuer: Issuer;
  back: string;
}

const stateStore = new WebStorageStateStore({ store: sessionStorage });

function clientFor({ issuer, client_id, scope, parameters }: Issuer): OidcClient {
  return new OidcClient({
    authority: issuer,
    client_id,
    scope,
    redirect_uri: `${location.origin}/sign-in`,
    extraQueryParams: parameters,
    extraTokenParams: parameters,
    requestTimeoutInSeconds: 10,
    stateStore,
  });
}

function grantOf(issuer: Issuer, { access_token, refresh_token, expires_in, profile }: SigninResponse): Grant {
  // Early enough that a token does not expire on its way, even one that lasts only seconds.
  const renew_at = expires_in === undefined ? null : Date.now() + Math.max(expires_in - 30, expires_in / 2) * 1000;
  return { issuer, access_token, refresh_token, renew_at, profile };
}

export async function goToIssuer(issuer: Issuer): Promise<void> {
  const state: Journey = { issuer, back: location.pathname + location.search };
  if (!isSecureContext) throw new Error('Signing in there takes a console that is served over HTTPS.');
  const { url } = await clientFor(issuer).createSigninRequest({ state, nonce: crypto.randomUUID() });
  location.assign(url);
}

/** Trades the code in the address for tokens. Only an answer to this tab's own request is taken, and only once. */
export async function returnFromIssuer(url: string): Promise<{ back: string; grant?: Grant; fault?: string }> {
  const answer = new URL(url).searchParams;
  if (!answer.has('state')) return { back: '/' };
  const stored = await stateStore.get(answer.get('state') ?? '');
  if (!stored) return { back: '/', fault: 'This sign-in was not started in this tab, or is over. Start again.' };
  const { issuer, back } = (JSON.parse(stored) as { data: Journey }).data;
  if ((answer.get('iss') ?? issuer.issuer) !== issuer.issuer)
    return { back, fault: `The answer did not come from ${issuer.label}.` };
  try {
    return { back, grant: grantOf(issuer, await clientFor(issuer).processSigninResponse(url)) };
  } catch (error) {
    return { back, fault: `${issuer.label} did not sign you in: ${(error as Error).message}` };
  }
}

/** A grant that the issuer refuses to renew runs out. If the issuer is only away, the next request asks again. */
export async function renewed(grant: Grant): Promise<Grant> {
  const { issuer, refresh_token = '', profile } = grant;
  try {
    const state = { refresh_token, profile, session_state: null };
    const next = grantOf(
      issuer,
      await clientFor(issuer).useRefreshToken({ state, extraTokenParams: issuer.parameters, timeoutInSeconds: 10 }),
    );
    return { ...next, refresh_token: next.refresh_token ?? refresh_token };
  } catch (error) {
    return error instanceof ErrorResponse && error.error === 'invalid_grant'
      ? { ...grant, refresh_token: undefined }
      : grant;
  }
}
