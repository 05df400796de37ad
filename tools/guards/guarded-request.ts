import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import type { LookupFunction } from 'node:net';
import { NeverSent } from '../call-failures.js';
import { MOST_REDIRECTS, redirectOf, sendRequest, type Answer, type OutboundRequest } from '../send-request.js';
import { allowedUrl, bareHost, checkDestination, type AddressRules } from './address-rules.js';

const TIMEOUT_MS = 30_000;

export interface GuardedRequest extends Omit<OutboundRequest, 'lookup'> {
  /** For the request with all its redirects; 30 s unless given. */
  timeoutMs?: number;
}

export interface Destination {
  url: URL;
  /** Connect to these and no others: a second look at the name may give another answer. */
  addresses: LookupAddress[];
}

/** Where an address leads, if the rules allow it. Throws `AddressRefused` otherwise. */
export async function allowedDestination(rules: AddressRules, address: string | URL): Promise<Destination> {
  const url = allowedUrl(rules, address);
  const host = bareHost(url);
  const addresses = await lookup(host, { all: true }).catch((error: NodeJS.ErrnoException) => {
    const why = `cannot find the host ${host} (${error.code})`;
    throw error.code === 'ENOTFOUND' ? new Error(why) : new NeverSent(why);
  });
  for (const { address } of addresses) checkDestination(rules, host, address);
  return { url, addresses };
}

/**
 * `sendRequest` for an address that a requester gave. It connects only to addresses that it has checked. A read follows
 * redirects, each checked like the first; its headers are not sent to another origin.
 */
export async function guardedRequest(rules: AddressRules, request: GuardedRequest): Promise<Answer & { url: string }> {
  const { timeoutMs = TIMEOUT_MS, ...rest } = request;
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(new Error(`no end within ${timeoutMs / 1000} s`)), timeoutMs);
  let next = { ...rest, signal: AbortSignal.any([request.signal, limit.signal]) };
  try {
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const { url, addresses } = await allowedDestination(rules, next.url);
      const answer = await sendRequest({ ...next, url, lookup: pinnedTo(addresses) });
      const target = redirectOf(request.method, url, answer);
      if (!target) return { ...answer, url: url.href };
      next = { method: request.method, url: target, signal: next.signal, mostBytes: request.mostBytes };
    }
  } finally {
    clearTimeout(timer);
  }
  throw new Error(`${new URL(request.url).origin} redirects too many times.`);
}

function pinnedTo(addresses: LookupAddress[]): LookupFunction {
  return (_, { all }, callback) => {
    const [first] = addresses;
    if (all || !first) callback(null, addresses);
    else callback(null, first.address, first.family);
  };
}
