import { once } from 'node:events';
import { deserializeMessage, type JSONRPCMessage, type Transport } from '@modelcontextprotocol/client';
import { WebSocket } from 'ws';
import { within } from '../platform/timers.js';
import { NeverSent, TurnedAway } from './never-sent.js';
import type { Remote } from './remote.js';
import { MOST_MESSAGE_BYTES } from './stdio-transport.js';

/** Proxies close a socket that has been silent for a minute, even under a long call. */
const PING_MS = 25_000;

/** One JSON-RPC message in each frame, under the subprotocol `mcp`, as the SDKs that had this transport spoke it. */
export class WebSocketTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  private socket?: WebSocket;
  private isClosed = false;

  constructor(private readonly remote: Remote) {}

  async start(): Promise<void> {
    await this.remote.authorized(async (headers) => {
      if (this.isClosed) throw new NeverSent('its socket is closed');
      this.socket = new WebSocket(this.remote.url, 'mcp', { headers, maxPayload: MOST_MESSAGE_BYTES });
      await this.opened(this.socket);
    });
  }

  send(message: JSONRPCMessage): Promise<void> {
    const { socket } = this;
    if (!socket || socket.readyState !== socket.OPEN) return Promise.reject(new NeverSent('its socket is closed'));
    socket.send(JSON.stringify(message));
    return Promise.resolve();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    const { socket } = this;
    if (!socket || socket.readyState === socket.CLOSED) return;
    const closed = once(socket, 'close').catch(() => undefined);
    socket.close(1000);
    await within(1000, closed);
    socket.terminate();
  }

  private opened(socket: WebSocket): Promise<void> {
    return new Promise((resolve, reject) => {
      socket.on('error', reject);
      socket.on('unexpected-response', (_, { statusCode = 0, headers }) => {
        reject(new TurnedAway(statusCode, headers['retry-after']));
        socket.terminate();
      });
      socket.on('message', (data: Buffer) => this.receive(data));
      socket.on('open', () => {
        const pings = setInterval(() => socket.ping(), PING_MS);
        socket.on('close', () => {
          clearInterval(pings);
          this.onclose?.();
        });
        resolve();
      });
    });
  }

  private receive(data: Buffer): void {
    try {
      this.onmessage?.(deserializeMessage(data.toString()));
    } catch (error) {
      this.onerror?.(error as Error);
    }
  }
}
