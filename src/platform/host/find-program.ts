import { access, constants, stat } from 'node:fs/promises';
import { delimiter, resolve } from 'node:path';
import { serversCanReach } from './server-account.js';

export interface SearchOptions {
  /** Looked in after PATH. */
  folders?: (string | undefined)[];
  /** Passes over a copy that the servers' account cannot run. */
  forServer?: boolean;
}

/** Every copy of a program, best first. */
export async function findPrograms(name: string, { folders = [], forServer }: SearchOptions = {}): Promise<string[]> {
  const places = [...(process.env.PATH ?? '').split(delimiter), ...folders];
  const found: string[] = [];
  for (const path of new Set(places.flatMap((folder) => (folder ? [resolve(folder, name)] : [])))) {
    if ((await isProgram(path)) && (!forServer || (await serversCanReach(path)))) found.push(path);
  }
  return found;
}

export async function findProgram(name: string, options?: SearchOptions): Promise<string | undefined> {
  return (await findPrograms(name, options))[0];
}

async function isProgram(path: string): Promise<boolean> {
  try {
    await access(path, constants.X_OK);
    return (await stat(path)).isFile();
  } catch {
    return false;
  }
}
