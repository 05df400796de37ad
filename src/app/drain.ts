import { EventEmitter, once } from 'node:events';
import type { RequestHandler, Response } from 'express';

/** How an API leaves its cluster: it says that it is not ready, and goes on answering until nothing is open. */
export class Drain {
  hasBegun = false;
  private hasEnded = false;
  private open = 0;
  private readonly news = new EventEmitter<{ idle: []; end: [] }>().setMaxListeners(0);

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

  /** For a request that waits for news: tells it to answer with what it has. */
  endOf(response: Response): AbortSignal {
    const ending = new AbortController();
    const end = (): void => ending.abort();
    if (this.hasEnded) end();
    this.news.once('end', end);
    response.once('close', () => this.news.off('end', end));
    return ending.signal;
  }

  /** Resolves once no request is open. */
  async end(): Promise<void> {
    this.hasEnded = true;
    this.news.emit('end');
    if (this.open > 0) await once(this.news, 'idle');
  }
}
