import type { HTMLElement } from 'node-html-parser';
import { z } from 'zod';
import { AddressRefused, AddressRules } from '../guards/address-rules.js';
import { guardedRequest } from '../guards/guarded-request.js';
import { sendRequest, type Answer } from '../send-request.js';

export const QaSettings = z
  .strictObject({
    addresses: AddressRules,
    /** Whether links to other sites are followed too. */
    outside_links: z.boolean().default(false),
  })
  .prefault({});
export type QaSettings = z.output<typeof QaSettings>;

export interface Page {
  url: string;
  html: string;
  root: HTMLElement;
}

const TIMEOUT_MS = 20_000;

/** Fetches as a visitor would, and only what the operator's rules allow. The tenant's local site needs no rule. */
export class Visitor {
  private readonly statuses = new Map<string, number>();

  constructor(
    readonly settings: QaSettings,
    private readonly localSite: string | undefined,
    private readonly signal: AbortSignal,
  ) {}

  /** A page, or why there is none. */
  async open(url: URL): Promise<Page | string> {
    const answer = await this.request('GET', url);
    if (answer instanceof Error) return answer.message;
    if (answer.status !== 200) return `${url.href} answers HTTP ${answer.status}`;
    const { parse } = await import('node-html-parser');
    const html = new TextDecoder().decode(answer.body);
    return { url: url.href, html, root: parse(html) };
  }

  /** The status at the end of a link, or why there is none. */
  async follow(url: URL): Promise<number | Error> {
    const known = this.statuses.get(url.href);
    if (known !== undefined) return known;
    // HEAD spares a download, but some servers refuse it.
    let answer = await this.request('HEAD', url);
    if (!(answer instanceof Error) && answer.status >= 400) answer = await this.request('GET', url);
    return answer instanceof Error ? answer : answer.status;
  }

  private async request(method: string, url: URL): Promise<Answer | Error> {
    this.signal.throwIfAborted();
    const request = { method, url, signal: AbortSignal.any([this.signal, AbortSignal.timeout(TIMEOUT_MS)]) };
    try {
      // sendRequest follows no redirect to another origin, so the exception ends at the site's own port.
      const answer = await (url.origin === this.localSite
        ? sendRequest(request)
        : guardedRequest(this.settings.addresses, request));
      if (method === 'GET') this.statuses.set(url.href, answer.status);
      return answer;
    } catch (error) {
      if (error instanceof AddressRefused) return error;
      return new Error(`${url.href} does not answer (${(error as Error).message})`);
    }
  }
}
