import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { makeDataDir } from '../../src/platform/host/data-dir.js';
import { withLock } from '../../src/platform/host/lock.js';
import { scopedName } from '../tenant-scope.js';
import { commitFiles, type Commit, type TextFile } from './commit-files.js';

/** The repositories of one tenant, by the names that its plans gave them. */
export class TenantRepositories {
  constructor(
    private readonly dataDir: string,
    private readonly tenant: string,
  ) {}

  commit(name: string, files: TextFile[], message: string): Promise<Commit & { path: string }> {
    return this.exclusively(name, async (path) => ({ path, ...(await commitFiles(path, files, message)) }));
  }

  /** False if there was no such repository. */
  remove(name: string): Promise<boolean> {
    return this.exclusively(name, async (path) => {
      // Moved aside first, so that a kill never leaves half a repository under its name.
      const aside = `${path}.removed`;
      await rm(aside, { recursive: true, force: true });
      if (!existsSync(path)) return false;
      await rename(path, aside);
      await rm(aside, { recursive: true });
      return true;
    });
  }

  /** Runs `work` on the repository's folder, which may not exist yet, with no other call at work in it. */
  async exclusively<T>(name: string, work: (path: string) => Promise<T>): Promise<T> {
    const folder = join(this.dataDir, 'repositories');
    await makeDataDir(this.dataDir);
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const path = join(folder, scopedName(this.tenant, name));
    return withLock(`${path}.lock`, () => work(path));
  }
}
