import { randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode } from './files.js';

/**
 * The task queue of the workers that have this data folder. Its name is kept in the folder, so it follows the state
 * to another path or machine.
 */
export function hostQueue(dataDir: string): string {
  const file = join(dataDir, 'host-queue');
  if (!existsSync(file)) createOnce(dataDir, 'host-queue', `host-${randomBytes(8).toString('hex')}\n`);
  const name = readFileSync(file, 'utf8').trim();
  if (name === '') throw new Error(`${file} is empty. Restore it, or delete it to get a new task queue.`);
  return name;
}

/** Of processes that start together, one writes the file, and none reads a part of it. */
function createOnce(folder: string, name: string, text: string): void {
  const draft = join(folder, `${name}.${randomBytes(8).toString('hex')}.tmp`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(draft, text, { flush: true });
  try {
    linkSync(draft, join(folder, name));
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
  } finally {
    rmSync(draft);
  }
}
