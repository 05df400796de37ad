import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { makeDataDir } from '../../src/platform/host/data-dir.js';
import { unlessMissing, writePrivateFile } from '../../src/platform/host/files.js';
import { withLock } from '../../src/platform/host/lock.js';
import { freePort, LOOPBACK } from '../../src/platform/host/ports.js';

const SiteRecord = z.object({
  port: z.int(),
  /** False while the site is being installed or removed. Such a site holds nothing worth keeping. */
  whole: z.boolean(),
});
export type SiteRecord = z.infer<typeof SiteRecord>;

export const siteUrl = ({ port }: { port: number }): string => `http://${LOOPBACK}:${port}`;

export const portTaken = (site: { port: number }): Error =>
  new Error(`Another program listens on ${siteUrl(site)}, this site's address. Stop it, and the site returns.`);

/** Below the data folder: of WordPress, of Eleventy and of Compose. */
const FOLDERS = ['sites', 'eleventy', 'compose'] as const;
export type RecordFolder = (typeof FOLDERS)[number];

/** Which sites of one kind exist, and on which port. Kept where the sites' own processes cannot write. */
export class SiteRecords {
  readonly folder: string;

  constructor(
    private readonly dataDir: string,
    folder: RecordFolder,
  ) {
    this.folder = join(dataDir, folder);
  }

  async ids(): Promise<string[]> {
    const names = (await unlessMissing(readdir(this.folder))) ?? [];
    return names.filter((name) => name.endsWith('.json')).map((name) => name.slice(0, -'.json'.length));
  }

  async read(id: string): Promise<SiteRecord | undefined> {
    const text = await unlessMissing(readFile(this.file(id), 'utf8'));
    try {
      return text === undefined ? undefined : SiteRecord.parse(JSON.parse(text));
    } catch (error) {
      const cure = 'Write {"port": <the port of its address>, "whole": true} into it.';
      throw new Error(`${this.file(id)} is damaged. ${cure}`, { cause: error });
    }
  }

  /** One that no site of any kind has, even one that is not running now. */
  async newPort(): Promise<number> {
    const taken = await Promise.all(FOLDERS.map((folder) => new SiteRecords(this.dataDir, folder).ports()));
    return freePort([], taken.flat());
  }

  write(id: string, record: SiteRecord): Promise<void> {
    return writePrivateFile(this.file(id), `${JSON.stringify(record)}\n`);
  }

  remove(id: string): Promise<void> {
    return rm(this.file(id), { force: true });
  }

  /** One change to a site at a time, across all processes that use this data folder. */
  async exclusively<T>(id: string, work: () => Promise<T>): Promise<T> {
    await makeDataDir(this.dataDir);
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    return withLock(join(this.folder, `${id}.lock`), work);
  }

  private async ports(): Promise<number[]> {
    const records = await Promise.all((await this.ids()).map((id) => this.read(id).catch(() => undefined)));
    return records.flatMap((record) => (record ? [record.port] : []));
  }

  private file(id: string): string {
    return join(this.folder, `${id}.json`);
  }
}
