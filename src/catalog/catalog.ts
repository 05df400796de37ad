import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { watch, type FSWatcher } from 'chokidar';
import type { Capsule } from '../domain/capsule/schema.js';
import { same } from '../domain/digest.js';
import { isAmong, type Principal } from '../domain/principal.js';
import { formatFault } from '../domain/yaml-file.js';
import type { Logger } from '../platform/log.js';
import { BUILT_IN_CAPSULES, loadCapsules, readFolder, type LoadedFile } from './load-capsules.js';

export interface CatalogEntry {
  capsule: Capsule;
  text: string;
}

/** An editor saves a file in several writes. */
const SETTLE_MS = 150;

/** The capsules in the configured folders, as they are now. */
export class Catalog {
  /** A new array after each reload, so it can key a cache. */
  entries: readonly CatalogEntry[] = [];
  broken: readonly LoadedFile[] = [];
  private watcher?: FSWatcher;
  private skeletons: { folders: string[]; watcher?: FSWatcher } = { folders: [] };
  private reloading?: NodeJS.Timeout;

  constructor(
    private readonly folders: readonly string[],
    private readonly log: Logger,
  ) {}

  async start(): Promise<void> {
    for (const folder of this.folders.filter((path) => !existsSync(path))) {
      this.log.warn({ folder }, 'a capsule folder does not exist');
    }
    const watcher = this.watch([BUILT_IN_CAPSULES, ...this.folders], 0);
    this.watcher = watcher;
    await new Promise<void>((ready) => watcher.once('ready', ready));
    this.reload();
  }

  async stop(): Promise<void> {
    clearTimeout(this.reloading);
    await Promise.all([this.watcher?.close(), this.skeletons.watcher?.close()]);
  }

  /** What this person may ask for. */
  offeredTo(actor: Principal): CatalogEntry[] {
    return this.entries.filter(({ capsule }) => !capsule.internal && isAmong(actor, capsule.access?.request));
  }

  private watch(folders: string[], depth?: number): FSWatcher {
    return watch(folders, { depth, ignoreInitial: true, followSymlinks: depth === 0 })
      .on('error', (error) => this.log.warn({ err: error }, 'cannot watch for changes to capsules'))
      .on('all', () => this.reloadSoon());
  }

  private watchSkeletons(files: readonly LoadedFile[]): void {
    const folders = [...new Set(files.flatMap((file) => file.folders ?? []))].sort();
    if (same(folders, this.skeletons.folders)) return;
    void this.skeletons.watcher?.close();
    // Read once more when the watch has begun, for what was saved in between.
    const watcher = folders.length > 0 ? this.watch(folders).once('ready', () => this.reloadSoon()) : undefined;
    this.skeletons = { folders, watcher };
  }

  private reloadSoon(): void {
    clearTimeout(this.reloading);
    this.reloading = setTimeout(() => this.reload(), SETTLE_MS);
  }

  private reload(): void {
    const files = loadCapsules([BUILT_IN_CAPSULES, ...this.folders].map(readFolder));
    this.watchSkeletons(files);
    const reported = new Set(this.broken.flatMap(({ faults }) => faults.map(formatFault)));
    // The operator's own come first wherever only a few can be offered.
    const place = ({ source }: LoadedFile): number => Number(dirname(source.name) === BUILT_IN_CAPSULES);
    files.sort((left, right) => place(left) - place(right));
    this.entries = files.flatMap(({ capsule, source }) => (capsule ? [{ capsule, text: source.text }] : []));
    this.broken = files.filter(({ capsule }) => !capsule);
    for (const fault of this.broken.flatMap(({ faults }) => faults.map(formatFault))) {
      if (!reported.has(fault)) this.log.error({ fault }, 'a capsule cannot be loaded');
    }
    this.log.info({ capsules: this.entries.length, broken: this.broken.length }, 'capsules loaded');
  }
}
