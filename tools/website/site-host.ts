import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { BuiltInContext } from '../built-in-server.js';
import { SiteRecords, siteUrl, type RecordFolder } from './site-records.js';

const WATCH_EVERY_MS = 3_000;
const START_WAITS_MS = 5_000;
const STARTS_AT_ONCE = 4;

/** How sites of one kind are run. Each call but `isRunning` and `stop` is made under the site's lock. */
export interface SiteRunner<Site> {
  /** For the log. */
  title: string;
  records: RecordFolder;
  describe(id: string, port: number): Promise<Site>;
  makeFolders(site: Site): Promise<void>;
  /** Starts whatever of the site is down. */
  bringUp(site: Site): Promise<void>;
  isRunning(id: string): Promise<boolean>;
  /** Ends the site and deletes its files. */
  erase(id: string): Promise<void>;
  stop(): Promise<void>;
}

/** The life of the sites in one data folder: makes them, keeps them running, and removes them. */
export class SiteHost<Site extends { port: number }> {
  private readonly records: SiteRecords;
  private readonly inFlight = new Set<Promise<unknown>>();
  /** The last fault of each site, so that one that lasts is logged once. */
  private readonly faults = new Map<string, string>();
  private watch?: NodeJS.Timeout;
  private reviving?: Promise<void>;
  private stopped = false;

  constructor(
    private readonly context: BuiltInContext,
    private readonly runner: SiteRunner<Site>,
  ) {
    this.records = new SiteRecords(context.dataDir, runner.records);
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
    await this.runner.stop();
  }

  /** Makes the site unless it exists. It counts as made only once `install` has returned. */
  create(id: string, install: (site: Site) => Promise<unknown>): Promise<void> {
    return this.exclusively(id, async () => {
      const earlier = await this.records.read(id);
      if (earlier?.whole) return;
      if (earlier) await this.erase(id);
      const port = await this.records.newPort();
      const site = await this.runner.describe(id, port);
      await this.records.write(id, { port, whole: false });
      try {
        await this.runner.makeFolders(site);
        await this.runner.bringUp(site);
        await install(site);
      } catch (error) {
        await this.erase(id);
        throw error;
      }
      await this.records.write(id, { port, whole: true });
    });
  }

  /** Runs `work` alone on the running site. Undefined if there is no such site. */
  use<T>(id: string, work: (site: Site) => Promise<T>): Promise<T | undefined> {
    return this.exclusively(id, async () => {
      const record = await this.records.read(id);
      if (!record?.whole) return undefined;
      const site = await this.runner.describe(id, record.port);
      await this.runner.bringUp(site);
      return work(site);
    });
  }

  /** The site's own server was seen running at this address just now. */
  address(id: string): Promise<string | undefined> {
    return this.use(id, (site) => Promise.resolve(siteUrl(site)));
  }

  /** False if there was no such site. Needs neither its programs nor a site that works. */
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

  /** The record goes last, so that whatever a kill leaves behind is found and erased later. */
  private async erase(id: string): Promise<void> {
    await this.runner.erase(id);
    await this.records.remove(id);
  }

  private reviveAll(): Promise<void> {
    this.reviving ??= this.records
      .ids()
      .then((ids) => pLimit(STARTS_AT_ONCE).map(ids, (id) => this.revive(id)))
      .then(
        () => undefined,
        (error: unknown) => this.context.log.error({ err: error }, `Cannot list the ${this.runner.title} sites`),
      )
      .finally(() => (this.reviving = undefined));
    return this.reviving;
  }

  private async revive(id: string): Promise<void> {
    if ((await this.runner.isRunning(id)) || this.stopped) return;
    try {
      await this.exclusively(id, async () => {
        const record = await this.records.read(id);
        if (record?.whole) await this.runner.bringUp(await this.runner.describe(id, record.port));
        else if (record) await this.erase(id);
      });
      this.faults.delete(id);
    } catch (error) {
      const { message } = error as Error;
      if (this.faults.get(id) !== message)
        this.context.log.error({ site: id }, `A site on ${this.runner.title} is down. ${message}`);
      this.faults.set(id, message);
    }
  }
}
