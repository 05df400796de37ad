import type { ElicitRequestParams, ElicitResult } from '@modelcontextprotocol/client';
import type { JsonObject } from '../domain/json.js';
import { within } from '../platform/timers.js';

/** A form that a server wants filled in before its tool goes on. */
export interface InputRequest {
  message: string;
  schema: JsonObject;
}
export type InputReply = { action: 'accept'; content: JsonObject } | { action: 'decline' | 'cancel' };
/** `signal` aborts when the server withdraws the request, or the call ends. */
export type OnInput = (request: InputRequest, signal: AbortSignal) => Promise<InputReply>;

/** How long a request waits for the other calls to end. Well below the minute after which servers give up on it. */
const SORTING_MS = 10_000;

/** A call in flight, as one that its server may ask something of. */
export class OpenCall {
  /** A request that may have been its own was declined. */
  wasPassedOver = false;
  /** The server has answered it, so it waits for no input. */
  isAnswered = false;
  readonly ended: Promise<unknown>;
  private readonly ending = new AbortController();

  constructor(private readonly onInput?: OnInput) {
    this.ended = new Promise((resolve) => this.ending.signal.addEventListener('abort', resolve));
  }

  async ask(params: ElicitRequestParams, withdrawn?: AbortSignal): Promise<ElicitResult> {
    if (!this.onInput || params.mode === 'url') return { action: 'decline' };
    const request = { message: params.message, schema: params.requestedSchema as JsonObject };
    const signal = AbortSignal.any([this.ending.signal, ...(withdrawn ? [withdrawn] : [])]);
    const reply = this.onInput(request, signal).catch(() => undefined);
    await Promise.race([reply, this.ended]);
    return (!signal.aborted && ((await reply) as ElicitResult | undefined)) || { action: 'cancel' };
  }

  end(isAnswered: boolean): void {
    this.isAnswered = isAnswered;
    this.ending.abort();
  }
}

/**
 * Before 2026-07-28 a request for input names no call. It belongs to one of those in flight when it came, and a call
 * that gets its answer was not waiting for input. So it goes to the last one left, or to nobody: never to a guess.
 */
export async function askerAmong(candidates: readonly OpenCall[]): Promise<OpenCall | undefined> {
  const deadline = performance.now() + SORTING_MS;
  let left = candidates.filter(({ isAnswered }) => !isAnswered);
  const ended = new Set<OpenCall>();
  while (left.length > 1) {
    const endings = left.filter((call) => !ended.has(call)).map((call) => call.ended.then(() => call));
    const next = endings.length > 0 ? await within(deadline - performance.now(), Promise.race(endings)) : undefined;
    if (!next) {
      for (const call of left) call.wasPassedOver = true;
      return undefined;
    }
    ended.add(next);
    left = left.filter(({ isAnswered }) => !isAnswered);
  }
  return left[0];
}
