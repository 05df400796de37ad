import { randomUUID } from 'node:crypto';
import { linkSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { errorCode } from './files.js';

/** Private, except that under root the servers' account may pass through. */
const MODE = process.getuid?.() === 0 ? 0o711 : 0o700;

export function defaultDataDir(): string {
  return resolve(process.env.LAUNCHGATE_DATA_DIR || '.launchgate');
}

/** A folder that exists keeps its mode. */
export async function makeDataDir(dataDir: string): Promise<void> {
  await mkdir(dataDir, { recursive: true, mode: MODE });
}

/** Writes a private file unless it exists. Of processes that start together one writes it, and none reads a part. */
export function createOnce(dataDir: string, name: string, text: string): void {
  const draft = join(dataDir, `${name}.${randomUUID()}.tmp`);
  mkdirSync(dataDir, { recursive: true, mode: MODE });
  writeFileSync(draft, text, { mode: 0o600, flush: true });
  try {
    linkSync(draft, join(dataDir, name));
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
  } finally {
    rmSync(draft);
  }
}
