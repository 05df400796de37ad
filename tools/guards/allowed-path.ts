import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { isAbsolute, relative, resolve, sep } from 'node:path';

export interface AllowedFolders {
  /** Absolute. */
  folders: readonly string[];
  /** Where an operator lists them, for the refusal. */
  setting: string;
}

/**
 * The real path, with every link resolved, of a file or folder that lies in one of the operator's folders. Use that
 * path from then on. A relative one is looked for in each folder in turn, and `~/` is this process's home. The
 * refusal is the same for what is outside as for what is missing, so it tells nothing of the rest of the machine.
 */
export async function allowedPath({ folders, setting }: AllowedFolders, path: string): Promise<string> {
  if (folders.length === 0) throw new Error(`No folder is allowed. An operator can list folders in "${setting}".`);
  if (path.includes('\0')) throw new Error('A path may not hold a NUL character.');
  const roots = (await Promise.all(folders.map(realOf))).filter((root) => root !== undefined);
  const expanded = path.startsWith('~/') ? homedir() + path.slice(1) : path;
  for (const folder of folders) {
    const real = await realOf(resolve(folder, expanded));
    if (real !== undefined && roots.some((root) => isWithin(root, real))) return real;
  }
  throw new Error(`There is no ${path} in the folders that "${setting}" allows.`);
}

function realOf(path: string): Promise<string | undefined> {
  return realpath(path).catch(() => undefined);
}

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}
