import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { messageOf } from '../domain/refusal.js';
import { metrics } from '../platform/metrics.js';
import { VERSION } from '../platform/package-root.js';
import type { Stoppable } from '../platform/timers.js';
import type { Core } from './core.js';
import { scrape } from './monitoring.js';
import { readinessOf } from './readiness.js';

type Answer = [status: number, body: string | object];

/** A worker's probes and metrics. It listens from before the worker polls until its last call is recorded. */
export class WorkerListener implements Stoppable {
  private isReady = false;
  private readonly server = createServer((request, response) => {
    void this.answer(request)
      .catch((error: unknown): Answer => [503, { detail: messageOf(error) }])
      .then(([status, body]) => {
        const isText = typeof body === 'string';
        response.writeHead(status, { 'content-type': isText ? metrics.contentType : 'application/json' });
        response.end(isText ? body : JSON.stringify(body));
      });
  });

  constructor(private readonly core: Core) {}

  async listen({ host, port }: { host: string; port: number }): Promise<this> {
    await once(this.server.listen(port, host), 'listening').catch((cause: unknown) => {
      throw new Error(`Cannot listen on ${host}:${port}: ${messageOf(cause)}. Check --host and --port.`, { cause });
    });
    return this;
  }

  /** Until what it returns is stopped. */
  beReady(): Stoppable {
    this.isReady = true;
    return { stop: () => Promise.resolve(void (this.isReady = false)) };
  }

  async stop(): Promise<void> {
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }

  private async answer({ url = '' }: IncomingMessage): Promise<Answer> {
    switch (url.split('?')[0]) {
      case '/metrics':
        return [200, await scrape()];
      case '/healthz':
        return [200, { status: 'ok', version: VERSION }];
      case '/readyz':
        if (!this.isReady) return [503, { detail: 'This worker is starting or stopping.' }];
        return [200, await readinessOf(this.core)];
      default:
        return [404, { detail: 'A worker answers only /metrics, /healthz and /readyz.' }];
    }
  }
}
