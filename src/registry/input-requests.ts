import { AsyncLocalStorage } from 'node:async_hooks';
import type { ElicitRequestParams, ElicitResult } from '@modelcontextprotocol/client';
import type { JsonObject } from '../domain/json.js';
import type { InputReply } from '../domain/run/question.js';
import { within } from '../platform/timers.js';

/** A form that a server wants filled in before its tool goes on. */
export interface InputRequest {
  message: string;
  schema: JsonObject;
}
/** `signal` aborts when the server withdraws the request, or the call ends. */
export type OnInput = (request: InputRequest, signal: AbortSignal) => Promise<InputReply>;

/** How long a request waits for the other calls to end. Well below the minute after which servers give up on it. */
const SORTING_MS = 10_000;

/** Over Streamable HTTP a request comes down the stream of its own call, which is read in that call's context. */
const current = new AsyncLocalStorage<OpenCall>();

/** A call in flight, as one that its server may ask something of. */
export class OpenCall {
  /** A request that may have been its own was declined. */
  wasPassedOver = false;
  /** How many of its own requests have not been met. */
  unmet = 0;
  private readonly ending = new AbortController();
  private readonly signal: AbortSignal;

  constructor(
    private readonly onInput?: OnInput,
    abandoned?: AbortSignal,
  ) {
    this.signal = AbortSignal.any([this.ending.signal, ...(abandoned ? [abandoned] : [])]);
  }

  run<T>(send: () => Promise<T>): Promise<T> {
    return current.run(this, send).finally(() => this.ending.abort());
  }

  async ask(params: ElicitRequestParams, withdrawn?: AbortSignal): Promise<ElicitResult> {
    this.unmet++;
    if (!this.onInput || params.mode === 'url') return { action: 'decline' };
    const signal = AbortSignal.any([this.signal, ...(withdrawn ? [withdrawn] : [])]);
    if (signal.aborted) return { action: 'cancel' };
    const aborted = new Promise<undefined>((resolve) => signal.addEventListener('abort', () => resolve(undefined)));
    const asked = this.onInput({ message: params.message, schema: params.requestedSchema as JsonObject }, signal);
    const reply = await Promise.race([asked, aborted]).catch(() => undefined);
    if (reply?.action === 'accept') this.unmet--;
    return (reply as ElicitResult | undefined) ?? { action: 'cancel' };
  }
}

/** The calls of one connection that its server may still be working on. One whose answer was lost stays among them. */
export class Unanswered {
  private readonly calls = new Map<OpenCall, { answered: Promise<true>; answer: (is: true) => void }>();

  add(call: OpenCall): void {
    let answer: (is: true) => void = () => undefined;
    const answered = new Promise<true>((resolve) => (answer = resolve));
    this.calls.set(call, { answered, answer });
  }

  remove(call: OpenCall): void {
    this.calls.get(call)?.answer(true);
    this.calls.delete(call);
  }

  /**
   * Before 2026-07-28 a request for input names no call. It belongs to one of those unanswered when it came, and a call
   * that gets its answer was not waiting for input. So it goes to the last one left, or to nobody: never to a guess.
   */
  async asker(): Promise<OpenCall | undefined> {
    const known = current.getStore();
    if (known && this.calls.has(known)) return known;
    const deadline = performance.now() + SORTING_MS;
    let left = [...this.calls];
    while (left.length > 1) {
      if (!(await within(deadline - performance.now(), Promise.race(left.map(([, { answered }]) => answered))))) {
        for (const [call] of left) call.wasPassedOver = true;
        return undefined;
      }
      left = left.filter(([call]) => this.calls.has(call));
    }
    // The result of one that was passed over is not trusted, so it is not set to work.
    return left.find(([call]) => !call.wasPassedOver)?.[0];
  }
}
