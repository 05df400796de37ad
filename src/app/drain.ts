import { EventEmitter, once } from 'node:events';
import type { RequestHandler } from 'express';

/** How an API leaves its cluster: it says that it is not ready, and goes on answering until nothing is open. */
export class Drain {
  hasBegun = false;
  private open = 0;
  private readonly news = new EventEmitter<{ idle: [] }>();

  readonly track: RequestHandler = (_, response, next) => {
    // The client's next request then takes a new connection, which its load balancer gives to another API.
    if (this.hasBegun) response.setHeader('connection', 'close');
    this.open++;
    response.once('close', () => {
      if (--this.open === 0) this.news.emit('idle');
    });
    next();
  };

  begin(): void {
    this.hasBegun = true;
  }

  async untilIdle(): Promise<void> {
    if (this.open > 0) await once(this.news, 'idle');
  }
}
