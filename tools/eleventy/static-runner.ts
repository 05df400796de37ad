import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import { join } from 'node:path';
import { errorCode } from '../../src/platform/host/files.js';
import { LOOPBACK } from '../../src/platform/host/ports.js';
import type { SiteRunner } from '../website/site-host.js';
import { portTaken, siteUrl } from '../website/site-records.js';
import { digestOf } from '../website/text-files.js';

export interface StaticSite {
  id: string;
  port: number;
  folder: string;
}

const SITE_HEADER = 'launchgate-site';
const PROBE_MS = 2_000;

/** Serves each site's built files from this process. Of several workers, the first to listen serves the site. */
export class StaticRunner implements SiteRunner<StaticSite> {
  readonly title = 'Eleventy';
  readonly records = 'eleventy';
  private readonly servers = new Map<string, Server>();

  constructor(private readonly dataDir: string) {}

  describe(id: string, port: number): Promise<StaticSite> {
    return Promise.resolve({ id, port, folder: this.folderOf(id) });
  }

  async makeFolders({ folder }: StaticSite): Promise<void> {
    await mkdir(folder, { recursive: true });
  }

  async bringUp(site: StaticSite): Promise<void> {
    const { id, port, folder } = site;
    const serving = this.servers.get(id)?.address();
    if (typeof serving === 'object' && serving?.port === port) return;
    this.close(id);
    const { default: express } = await import('express');
    const app = express().disable('x-powered-by');
    app.use((_request, response, next) => {
      // Another worker has removed the site.
      if (!existsSync(folder)) return this.close(id);
      response.set(SITE_HEADER, digestOf(folder));
      next();
    });
    const server = createServer(app.use(express.static(join(folder, 'public'))));
    try {
      await once(server.listen(port, LOOPBACK), 'listening');
      this.servers.set(id, server);
    } catch (error) {
      if (errorCode(error) !== 'EADDRINUSE') throw error;
      if (!(await isServedByAnotherWorker(site))) throw portTaken(site);
    }
  }

  isRunning(id: string): Promise<boolean> {
    return Promise.resolve(this.servers.has(id));
  }

  async erase(id: string): Promise<void> {
    this.close(id);
    await rm(this.folderOf(id), { recursive: true, force: true });
  }

  stop(): Promise<void> {
    for (const id of this.servers.keys()) this.close(id);
    return Promise.resolve();
  }

  private close(id: string): void {
    this.servers.get(id)?.close().closeAllConnections();
    this.servers.delete(id);
  }

  private folderOf(id: string): string {
    return join(this.dataDir, this.records, id);
  }
}

function isServedByAnotherWorker(site: StaticSite): Promise<boolean> {
  return fetch(siteUrl(site), { method: 'HEAD', redirect: 'manual', signal: AbortSignal.timeout(PROBE_MS) }).then(
    ({ headers }) => headers.get(SITE_HEADER) === digestOf(site.folder),
    () => false,
  );
}
