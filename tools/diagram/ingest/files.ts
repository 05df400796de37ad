import { constants } from 'node:fs';
import { open, readdir } from 'node:fs/promises';
import { join, posix } from 'node:path';

const MOST_ENTRIES = 50_000;
const MOST_BYTES = 512 * 1024;
const NOT_SOURCE = /^(?:\..*|node_modules|vendor|dist|build|target|coverage|venv|__pycache__|tests?|__tests__)$/;

/** Plain files below `root`, nearest first, as relative paths. No link is followed, so none can lead out of it. */
export async function filesIn(root: string): Promise<{ files: string[]; isAll: boolean }> {
  const files: string[] = [];
  const folders = [''];
  let isAll = true;
  for (const folder of folders) {
    if (files.length + folders.length > MOST_ENTRIES) return { files, isAll: false };
    // A container's volume is often closed to everyone else.
    const entries = await readdir(join(root, folder), { withFileTypes: true }).catch(() => ((isAll = false), []));
    for (const entry of entries.sort((left, right) => (left.name < right.name ? -1 : 1))) {
      if (entry.isFile()) files.push(posix.join(folder, entry.name));
      else if (entry.isDirectory() && !NOT_SOURCE.test(entry.name)) folders.push(posix.join(folder, entry.name));
    }
  }
  return { files, isAll };
}

/** Undefined for a file so large that no person wrote it. */
export async function textOf(root: string, file: string): Promise<string | undefined> {
  const handle = await open(join(root, file), constants.O_RDONLY | constants.O_NOFOLLOW);
  try {
    return (await handle.stat()).size > MOST_BYTES ? undefined : new TextDecoder().decode(await handle.readFile());
  } finally {
    await handle.close();
  }
}
