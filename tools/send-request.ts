import type { LookupFunction } from 'node:net';
import type { ConnectionOptions } from 'node:tls';
import type { Dispatcher } from 'undici';
import { z } from 'zod';
import { AnswerLost, AnswerUnusable, NeverSent, reasonOf } from './call-failures.js';

const MOST_BYTES = 4 * 2 ** 20;
export const MOST_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
/** What a gateway says when it has passed a request on and has no answer to it. The last two are Cloudflare's. */
const GATEWAY_GAVE_UP = [502, 503, 504, 520, 524];

/** For a server's settings. It comes out with no slash at its end. */
export const BaseUrl = z
  .url({ protocol: /^https?$/, error: 'must be an address that starts with http:// or https://', abort: true })
  .refine((url) => !new URL(url).username && !new URL(url).password, { error: 'may not hold a user or a password' })
  .refine((url) => !/[?#]/.test(url), { error: 'may not hold "?" or "#"' })
  .transform((url) => url.replace(/\/+$/, ''));

export interface OutboundRequest {
  method: string;
  url: string | URL;
  headers?: Record<string, string>;
  body?: string | Uint8Array;
  /** The call's own, so that only the step's timeout ends the wait. */
  signal: AbortSignal;
  /** Of the answer's body; 4 MiB unless given. */
  mostBytes?: number;
  tls?: Pick<ConnectionOptions, 'ca' | 'cert' | 'key' | 'servername'>;
  /** Stands in for the system's resolver, so that a caller can hold the request to addresses that it has checked. */
  lookup?: LookupFunction;
}

export interface Answer {
  status: number;
  /** By lower-case name. */
  headers: Record<string, string>;
  body: Buffer;
}

/**
 * One HTTP request to an address that the operator configured. It returns the system's own answer, whatever its status,
 * or throws a `CallFailure`. Only a read follows redirects, and only within its origin, so credentials go nowhere else.
 *
 * `NeverSent` speaks for this request alone: a tool that is not safe to repeat must make its one write last.
 */
export async function sendRequest(request: OutboundRequest): Promise<Answer> {
  let url = new URL(request.url);
  for (let redirects = 0; ; redirects++) {
    const answer = await exchange(url, request);
    const next = redirectOf(request.method, url, answer);
    if (next?.origin !== url.origin || redirects === MOST_REDIRECTS) return answer;
    url = next;
  }
}

/** Where the answer sends a read next. A write is sent nowhere. */
export function redirectOf(method: string, url: URL, { status, headers: { location } }: Answer): URL | undefined {
  const isRedirect = REDIRECTS.includes(status) && ['GET', 'HEAD'].includes(method);
  return isRedirect && location && URL.canParse(location, url.href) ? new URL(location, url) : undefined;
}

/** Undefined if the body is not JSON. The decoder drops a byte order mark, which a PHP plugin often adds. */
export function jsonOf({ body }: Answer): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(body));
  } catch {
    return undefined;
  }
}

/** A value as one segment of a path. Some proxies decode a path before they resolve it, so no encoded ".." passes. */
export function pathSegment(value: string | number, name = 'a name'): string {
  const text = String(value);
  if (text === '' || text.split(/[/\\]/).some((part) => part === '.' || part === '..'))
    throw new Error(`${name} goes in a path, and so may not be empty, or have "." or ".." as a part`);
  return encodeURIComponent(text.toWellFormed());
}

/** Whether `sendRequest` throws for this status, instead of returning it. */
export function meansNoAnswer(status: number): boolean {
  return status === 429 || GATEWAY_GAVE_UP.includes(status);
}

/** A connection of its own shows for certain whether anything was sent: a pooled one may have just been closed. */
async function exchange(url: URL, request: OutboundRequest): Promise<Answer> {
  const { method, headers, body, signal, tls, lookup, mostBytes = MOST_BYTES } = request;
  const { Client, errors } = await import('undici');
  const client = new Client(url.origin, {
    connect: { ...tls, lookup },
    headersTimeout: 0,
    bodyTimeout: 0,
    maxResponseSize: mostBytes,
  });
  const progress = { hasConnected: false };
  client.once('connect', () => (progress.hasConnected = true));
  // The query is left out, as it may hold a credential.
  const what = `${method} ${url.origin}${url.pathname}`;
  let response: Dispatcher.ResponseData | undefined;
  try {
    const path = url.pathname + url.search;
    response = await client.request({
      method,
      path,
      headers: { 'user-agent': 'launchgate', ...headers },
      body,
      signal,
    });
    const answered = Object.entries(response.headers).map(
      ([name, value]) => [name, [value].flat().join(', ')] as const,
    );
    const head = { status: response.statusCode, headers: Object.fromEntries(answered) };
    rejectNonAnswer(what, head);
    return { ...head, body: Buffer.from(await response.body.arrayBuffer()) };
  } catch (error) {
    if (error instanceof NeverSent || error instanceof AnswerLost) throw error;
    const why = reasonOf(error);
    if (error instanceof errors.InvalidArgumentError)
      throw new Error(`${what} cannot be sent: ${why}`, { cause: error });
    if (!progress.hasConnected) throw new NeverSent(`cannot connect to ${url.origin}: ${why}`);
    if (error instanceof errors.ResponseExceededMaxSizeError)
      throw new AnswerUnusable(`the answer to ${what} is larger than ${mostBytes} bytes`);
    throw new AnswerLost(`${what} got no ${response ? 'whole ' : ''}answer: ${why}`);
  } finally {
    response?.body.on('error', () => undefined);
    await client.destroy();
  }
}

function rejectNonAnswer(what: string, { status, headers }: Omit<Answer, 'body'>): void {
  const retryAfter = headers['retry-after'];
  if (status === 429 || (status === 503 && retryAfter !== undefined)) {
    const waitMs = Number(retryAfter) * 1000 || Date.parse(retryAfter ?? '') - Date.now() || 0;
    throw new NeverSent(`${what} was turned away with HTTP ${status}`, Math.max(0, waitMs));
  }
  if (GATEWAY_GAVE_UP.includes(status)) throw new AnswerLost(`${what} got only a gateway's HTTP ${status}`);
}
