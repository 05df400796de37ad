import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createOnce } from './data-dir.js';
import { errorCode } from './files.js';

/**
 * The task queue of the workers that have this data folder. Its name is kept in the folder, so it follows the state
 * to another path or machine. A folder that cannot be written holds no state, and has no queue.
 */
export function hostQueue(dataDir: string): string | undefined {
  const file = join(dataDir, 'host-queue');
  try {
    if (!existsSync(file)) createOnce(dataDir, 'host-queue', `host-${randomBytes(8).toString('hex')}\n`);
  } catch (error) {
    if (errorCode(error) === 'EROFS' || errorCode(error) === 'EACCES') return undefined;
    throw error;
  }
  const name = readFileSync(file, 'utf8').trim();
  if (name === '') throw new Error(`${file} is empty. Restore it, or delete it to get a new task queue.`);
  return name;
}
