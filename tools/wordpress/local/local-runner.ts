import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { startServer, type ChildServer } from '../../../src/platform/host/child-server.js';
import { discardServer } from '../../../src/platform/host/discard-server.js';
import { serverFolder } from '../../../src/platform/host/server-folder.js';
import type { SiteRunner } from '../../website/site-host.js';
import { findPrograms, type Programs } from './programs.js';
import { makeSiteFolders } from './site-files.js';
import { databaseServer, serverNames, webServer, type Site } from './site-servers.js';

/** Runs each site as a PHP and a MariaDB of its own. */
export class LocalRunner implements SiteRunner<Site> {
  readonly title = 'WordPress';
  readonly records = 'sites';
  private readonly servers = new Map<string, ChildServer<never>>();
  private programs?: Programs;

  constructor(private readonly dataDir: string) {}

  async describe(id: string, port: number): Promise<Site> {
    this.programs ??= await findPrograms();
    return { id, port, dataDir: this.dataDir, folder: await this.folderOf(id), programs: this.programs };
  }

  makeFolders({ folder }: Site): Promise<void> {
    return makeSiteFolders(folder);
  }

  async bringUp(site: Site): Promise<void> {
    for (const spec of [databaseServer(site), webServer(site)]) {
      if (!(await this.isUp(spec.name))) this.servers.set(spec.name, await startServer(spec));
    }
  }

  async isRunning(id: string): Promise<boolean> {
    return (await Promise.all(Object.values(serverNames(id)).map((name) => this.isUp(name)))).every(Boolean);
  }

  async erase(id: string): Promise<void> {
    for (const name of Object.values(serverNames(id))) {
      await discardServer(this.dataDir, name);
      this.servers.delete(name);
    }
    await rm(await this.folderOf(id), { recursive: true, force: true, maxRetries: 3 });
  }

  async stop(): Promise<void> {
    await Promise.all([...this.servers.values()].map((server) => server.stop()));
    this.servers.clear();
  }

  private async folderOf(id: string): Promise<string> {
    return join(await serverFolder(this.dataDir, 'wordpress'), id);
  }

  private async isUp(name: string): Promise<boolean> {
    return (await this.servers.get(name)?.isRunning()) ?? false;
  }
}
