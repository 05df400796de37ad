import { SSEClientTransport, SseError } from '@modelcontextprotocol/client';
import type { Remote } from './remote.js';

/** The HTTP transport of 2024: requests are posted, and every answer comes down one stream. */
export class SseTransport extends SSEClientTransport {
  constructor({ url, fetch }: Remote) {
    super(url, { fetch });
    // The SDK would open a new stream, of a new session, and leave the calls of the old one waiting.
    this.onerror = (error) => {
      if (error instanceof SseError) void this.close();
    };
  }
}
