import { pause } from './pause.js';
import { errorOf, Unreachable } from './problem.js';

const MOST_TRIES = 4;
/** A proxy's maintenance page may ask for hours. */
const LONGEST_PAUSE_MS = 60_000;

/** Resolves only with a success. A request is sent again only where that cannot repeat a change. */
export async function send(request: Request): Promise<Response> {
  const isSafe = request.method === 'GET' || request.headers.has('idempotency-key');
  for (let tries = 1; ; tries++) {
    // Nothing holds the clone, and once it has been collected it passes on no abort.
    const reply = await fetch(request.clone(), { signal: request.signal }).catch((cause: unknown) =>
      unreachable(request, cause),
    );
    if (reply instanceof Response && reply.ok) return reply;
    request.signal.throwIfAborted();
    const status = reply instanceof Response ? reply.status : 503;
    // The rate limit is checked before anything is done.
    const mayRepeat = status === 429 || (isSafe && [502, 503, 504].includes(status));
    const error = reply instanceof Response ? await errorOf(reply) : reply;
    const askedMs = reply instanceof Response ? Number(reply.headers.get('retry-after')) * 1000 : 0;
    if (!mayRepeat || tries === MOST_TRIES || askedMs > LONGEST_PAUSE_MS) throw error;
    await pause(askedMs || 100 * 2 ** tries, request.signal);
  }
}

function unreachable({ url }: Request, cause: unknown): Unreachable {
  const inner = cause instanceof Error && cause.cause instanceof Error ? cause.cause : cause;
  const why = inner instanceof Error ? inner.message || inner.name : String(inner);
  return new Unreachable(`Cannot reach Launchgate at ${new URL(url).origin}: ${why}`, { cause });
}
