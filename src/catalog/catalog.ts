import { existsSync } from 'node:fs';
import { watch, type FSWatcher } from 'chokidar';
import type { Capsule } from '../domain/capsule/schema.js';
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
  private reloading?: NodeJS.Timeout;

  constructor(
    private readonly folders: readonly string[],
    private readonly log: Logger,
  ) {}

  async start(): Promise<void> {
    for (const folder of this.folders.filter((path) => !existsSync(path))) {
      this.log.warn({ folder }, 'a capsule folder does not exist');
    }
    const watcher = watch([BUILT_IN_CAPSULES, ...this.folders], { depth: 0, ignoreInitial: true });
    this.watcher = watcher;
    watcher.on('error', (error) => this.log.warn({ err: error }, 'cannot watch for changes to capsules'));
    watcher.on('all', () => {
      clearTimeout(this.reloading);
      this.reloading = setTimeout(() => this.reload(), SETTLE_MS);
    });
    await new Promise<void>((ready) => watcher.once('ready', ready));
    this.reload();
  }

  async stop(): Promise<void> {
    clearTimeout(this.reloading);
    await this.watcher?.close();
  }

  /** What this person may ask for. */
  offeredTo(actor: Principal): CatalogEntry[] {
    return this.entries.filter(({ capsule }) => !capsule.internal && isAmong(actor, capsule.access?.request));
  }

  private reload(): void {
    const files = loadCapsules([BUILT_IN_CAPSULES, ...this.folders].map(readFolder));
    const reported = new Set(this.broken.flatMap(({ faults }) => faults.map(formatFault)));
    this.entries = files.flatMap(({ capsule, source }) => (capsule ? [{ capsule, text: source.text }] : []));
    this.broken = files.filter(({ capsule }) => !capsule);
    for (const fault of this.broken.flatMap(({ faults }) => faults.map(formatFault))) {
      if (!reported.has(fault)) this.log.error({ fault }, 'a capsule cannot be loaded');
    }
    this.log.info({ capsules: this.entries.length, broken: this.broken.length }, 'capsules loaded');
  }
}
