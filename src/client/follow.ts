import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { pause } from './pause.js';
import { Refused } from './problem.js';
import type { Problem } from './types.js';

const RECONNECT_MS = 1000;

export type OpenStream = (lastId: string | undefined, signal: AbortSignal) => Promise<ReadableStream<Uint8Array>>;

export interface Following {
  signal?: AbortSignal;
  /** How long a broken stream is tried again, before the last error is thrown. Default: for ever. */
  patienceMs?: number;
}

/**
 * A stream's messages, in batches as they arrive, until the signal aborts. A stream that breaks is opened again where
 * it left off. The first opening, and a refusal of a later one, throw.
 */
export async function* followStream(
  open: OpenStream,
  { signal, patienceMs = Infinity }: Following,
): AsyncGenerator<EventSourceMessage[]> {
  const left = new AbortController();
  const ended = signal ? AbortSignal.any([signal, left.signal]) : left.signal;
  let lastId: string | undefined;
  let hasOpened = false;
  let brokenAt: number | undefined;
  try {
    while (!ended.aborted) {
      try {
        const stream = await open(lastId, ended);
        [hasOpened, brokenAt] = [true, undefined];
        for await (const batch of batchesOf(stream, ended)) {
          const problem = batch.find(({ event }) => event === 'problem');
          const messages = batch.filter((message) => message !== problem);
          lastId = messages.findLast(({ id }) => id)?.id ?? lastId;
          if (messages.length > 0) yield messages;
          if (problem) throw new Refused(JSON.parse(problem.data) as Problem);
        }
      } catch (error) {
        const isFinal = !hasOpened || (error instanceof Refused && error.status < 500 && error.status !== 429);
        const isOverdue = brokenAt !== undefined && Date.now() - brokenAt >= patienceMs;
        if ((isFinal || isOverdue) && !ended.aborted) throw error;
      }
      brokenAt ??= Date.now();
      await pause(RECONNECT_MS, ended);
    }
  } finally {
    left.abort();
  }
}

/** `fetch` stops listening to a signal once its `Request` has been collected, so the stream itself is cancelled. */
async function* batchesOf(
  stream: ReadableStream<Uint8Array>,
  ended: AbortSignal,
): AsyncGenerator<EventSourceMessage[]> {
  const arrived: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (message) => arrived.push(message) });
  const [reader, decoder] = [stream.getReader(), new TextDecoder()];
  const cancel = (): void => void reader.cancel().catch(() => undefined);
  ended.addEventListener('abort', cancel);
  try {
    while (!ended.aborted) {
      const read = await reader.read();
      if (read.done) return;
      parser.feed(decoder.decode(read.value, { stream: true }));
      yield arrived.splice(0);
    }
  } finally {
    ended.removeEventListener('abort', cancel);
    cancel();
  }
}
