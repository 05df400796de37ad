import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { startServer, type ChildServer, type ServerSpec } from '../../src/platform/host/child-server.js';
import { discardServer } from '../../src/platform/host/discard-server.js';
import { freePort } from '../../src/platform/host/ports.js';
import { serverFolder } from '../../src/platform/host/server-folder.js';
import type { BuiltInContext } from '../built-in-server.js';
import { findPrograms, type Programs } from './programs.js';
import { makeSiteFolders } from './site-files.js';
import { SiteRecords } from './site-records.js';
import { databaseServer, serverNames, webServer, type Site } from './site-servers.js';

const WATCH_EVERY_MS = 3_000;
const START_WAITS_MS = 5_000;
const STARTS_AT_ONCE = 4;

/** The life of the sites in one data folder: makes them, keeps them running, and removes them. */
export class SiteHost {
  private readonly records: SiteRecords;
  private readonly servers = new Map<string, ChildServer<never>>();
  private readonly inFlight = new Set<Promise<unknown>>();
  /** The last fault of each site, so that one that lasts is logged once. */
  private readonly faults = new Map<string, string>();
  private programs?: Programs;
  private watch?: NodeJS.Timeout;
  private reviving?: Promise<void>;
  private stopped = false;

  constructor(private readonly context: BuiltInContext) {
    this.records = new SiteRecords(context.dataDir);
  }

  /** Brings the sites back, and again whenever one is down: it crashed, or the worker that ran it has stopped. */
  async start(): Promise<void> {
    this.stopped = false;
    this.watch ??= setInterval(() => void this.reviveAll(), WATCH_EVERY_MS).unref();
    await Promise.race([this.reviveAll(), sleep(START_WAITS_MS, undefined, { ref: false })]);
  }

  /** Ends the servers that this process answers for. Those of another living worker stay up. */
  async stop(): Promise<void> {
    this.stopped = true;
    clearInterval(this.watch);
    this.watch = undefined;
    await Promise.allSettled([this.reviving, ...this.inFlight]);
    await Promise.all([...this.servers.values()].map((server) => server.stop()));
    this.servers.clear();
  }

  /** Makes the site unless it exists. It counts as made only once `install` has returned. */
  create(id: string, install: (site: Site) => Promise<unknown>): Promise<void> {
    return this.exclusively(id, async () => {
      const earlier = await this.records.read(id);
      if (earlier?.whole) return;
      if (earlier) await this.erase(id);
      const site = await this.describe(id, await freePort([], await this.records.ports()));
      await this.records.write(id, { port: site.port, whole: false });
      try {
        await makeSiteFolders(site.folder);
        await this.bringUp(site);
        await install(site);
      } catch (error) {
        await this.erase(id);
        throw error;
      }
      await this.records.write(id, { port: site.port, whole: true });
    });
  }

  /** Runs `work` alone on the running site. Undefined if there is no such site. */
  use<T>(id: string, work: (site: Site) => Promise<T>): Promise<T | undefined> {
    return this.exclusively(id, async () => {
      const record = await this.records.read(id);
      if (!record?.whole) return undefined;
      const site = await this.describe(id, record.port);
      await this.bringUp(site);
      return work(site);
    });
  }

  /** False if there was no such site. Needs neither PHP nor a site that works. */
  remove(id: string): Promise<boolean> {
    return this.exclusively(id, async () => {
      if (!(await this.records.ids()).includes(id)) return false;
      await this.records.write(id, { port: 0, whole: false });
      await this.erase(id);
      return true;
    });
  }

  private exclusively<T>(id: string, work: () => Promise<T>): Promise<T> {
    if (this.stopped) return Promise.reject(new Error('This worker is stopping. Try again once one is running.'));
    const turn = this.records.exclusively(id, work).finally(() => this.inFlight.delete(turn));
    this.inFlight.add(turn);
    return turn;
  }

  private async describe(id: string, port: number): Promise<Site> {
    this.programs ??= await findPrograms();
    return { id, port, dataDir: this.context.dataDir, folder: await this.folderOf(id), programs: this.programs };
  }

  private async folderOf(id: string): Promise<string> {
    return join(await serverFolder(this.context.dataDir, 'wordpress'), id);
  }

  private async bringUp(site: Site): Promise<void> {
    const specs: ServerSpec<never>[] = [databaseServer(site), webServer(site)];
    for (const spec of specs) {
      if (!(await this.isRunning(spec.name))) this.servers.set(spec.name, await startServer(spec));
    }
  }

  private async isRunning(name: string): Promise<boolean> {
    return (await this.servers.get(name)?.isRunning()) ?? false;
  }

  /** The record goes last, so that whatever a kill leaves behind is found and erased later. */
  private async erase(id: string): Promise<void> {
    for (const name of Object.values(serverNames(id))) {
      await discardServer(this.context.dataDir, name);
      this.servers.delete(name);
    }
    await rm(await this.folderOf(id), { recursive: true, force: true, maxRetries: 3 });
    await this.records.remove(id);
  }

  private reviveAll(): Promise<void> {
    this.reviving ??= this.records
      .ids()
      .then((ids) => pLimit(STARTS_AT_ONCE).map(ids, (id) => this.revive(id)))
      .then(
        () => undefined,
        (error: unknown) => this.context.log.error({ err: error }, 'Cannot list the WordPress sites'),
      )
      .finally(() => (this.reviving = undefined));
    return this.reviving;
  }

  private async revive(id: string): Promise<void> {
    const running = await Promise.all(Object.values(serverNames(id)).map((name) => this.isRunning(name)));
    if (this.stopped || !running.includes(false)) return;
    try {
      await this.exclusively(id, async () => {
        const record = await this.records.read(id);
        if (record?.whole) await this.bringUp(await this.describe(id, record.port));
        else if (record) await this.erase(id);
      });
      this.faults.delete(id);
    } catch (error) {
      const { message } = error as Error;
      if (this.faults.get(id) !== message) this.context.log.error({ site: id }, `A WordPress site is down. ${message}`);
      this.faults.set(id, message);
    }
  }
}
