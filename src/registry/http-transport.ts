import { randomUUID } from 'node:crypto';
import { isJSONRPCRequest, StreamableHTTPClientTransport, type JSONRPCMessage } from '@modelcontextprotocol/client';
import { within } from '../platform/timers.js';
import type { Remote } from './remote.js';

/** The `data` of the error that stands for a missing answer. No server can know it. */
export const STREAM_ENDED = randomUUID();

export class HttpTransport extends StreamableHTTPClientTransport {
  constructor({ url, fetch }: Remote) {
    super(url, { fetch });
  }

  /** A server keeps a session, and whatever it holds, until it is told that it is over. */
  override async close(): Promise<void> {
    await within(1000, this.terminateSession()).catch(() => undefined);
    await super.close();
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
    // For a gateway or a server that reads the trace from HTTP, and not from MCP.
    const traceparent = message.params?._meta?.traceparent;
    const headers = { ...options?.headers, ...(typeof traceparent === 'string' && { traceparent }) };
    return super.send(message, { ...options, headers, onRequestStreamEnd });
  }
}
