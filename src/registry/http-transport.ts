import { randomUUID } from 'node:crypto';
import {
  isJSONRPCRequest,
  StreamableHTTPClientTransport,
  type FetchLike,
  type JSONRPCMessage,
} from '@modelcontextprotocol/client';
import { Agent, fetch, type RequestInit } from 'undici';

/** The `data` of the error that stands for a missing answer. No server can know it. */
export const STREAM_ENDED = randomUUID();

/** The server turned the request away before any tool saw it. */
export class TurnedAway extends Error {
  constructor(
    readonly status: number,
    readonly retryAfterMs: number,
  ) {
    super(`it answered HTTP ${status}`);
  }
}

// Node's own fetch gives up after five minutes; only a step's timeout may end its wait.
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

const patientFetch: FetchLike = async (url, init) => {
  const response = await fetch(url, { ...(init as RequestInit), dispatcher });
  if (init?.method !== 'POST' || ![401, 403, 404, 429].includes(response.status)) return response;
  await response.body?.cancel();
  const retryAfter = response.headers.get('retry-after') ?? '0';
  throw new TurnedAway(response.status, Number(retryAfter) * 1000 || Date.parse(retryAfter) - Date.now() || 0);
};

export class HttpTransport extends StreamableHTTPClientTransport {
  constructor(url: string, headers: Record<string, string>) {
    super(new URL(url), { fetch: patientFetch, requestInit: { headers } });
  }

  /** The SDK would wait out the whole timeout for a request whose stream has ended with no answer. */
  override send(
    message: JSONRPCMessage,
    options?: Parameters<StreamableHTTPClientTransport['send']>[1],
  ): Promise<void> {
    if (!isJSONRPCRequest(message)) return super.send(message, options);
    const error = { code: -32000, message: 'the connection ended with no answer', data: STREAM_ENDED };
    const onRequestStreamEnd = (): void => {
      options?.onRequestStreamEnd?.();
      this.onmessage?.({ jsonrpc: '2.0', id: message.id, error });
    };
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}
