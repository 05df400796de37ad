/** The request certainly reached no tool. */
export class NeverSent extends Error {}

/** The statuses with which a server turns a request away before any tool sees it, and what each usually means. */
const TURNED_AWAY: Partial<Record<number, string>> = {
  401: '; check its credentials',
  403: '; check what its credentials allow',
  404: '',
  429: '',
};

export class TurnedAway extends NeverSent {
  readonly retryAfterMs: number;

  constructor(
    readonly status: number,
    retryAfter?: string | null,
  ) {
    super(`it answered HTTP ${status}${TURNED_AWAY[status] ?? ''}`);
    this.retryAfterMs = Number(retryAfter) * 1000 || Date.parse(retryAfter ?? '') - Date.now() || 0;
  }
}

export function turnsAway(status: number): boolean {
  return status in TURNED_AWAY;
}

/** No connection was made, or its certificate was refused, so no byte of the request has left. */
const NEVER_CONNECTED =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|ERR_TLS_CERT_ALTNAME_INVALID|CERT_\w+|\w*SELF_SIGNED_CERT\w*|UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)_\w+)$/;

export function wasNeverSent(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const cause = error.cause as NodeJS.ErrnoException | undefined;
  return (
    error instanceof NeverSent ||
    // The SDK's words for a request that it had no transport for.
    error.message === 'Not connected' ||
    cause?.syscall === 'connect' ||
    NEVER_CONNECTED.test(cause?.code ?? '')
  );
}
