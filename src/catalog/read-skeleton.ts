import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, sep } from 'node:path';
import type { FolderReader } from '../domain/capsule/skeletons.js';
import { LIMITS } from '../domain/limits.js';
import { decodeText } from '../platform/host/decode-text.js';

/** What git and file managers leave in a folder. */
const LITTER = new Set(['.git', '.DS_Store', 'Thumbs.db', 'desktop.ini']);

/**
 * Every file below `folder`, which lies below `home`, the folder of its capsule. Line ends stay as they are. The folder
 * is added to `watched` even if it cannot be read, so that mending it loads the capsule again.
 */
export function readSkeleton(home: string, folder: string, watched: string[]): ReturnType<FolderReader> {
  const root = join(home, folder);
  const outside = "it must name a folder below the capsule's own, such as './skeleton'";
  if (isAbsolute(folder) || folder.split(/[\\/]/).includes('..') || root === join(home)) throw new Error(outside);
  watched.push(root);
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`there is no folder ${root}`);
  const realRoot = realpathSync(root);
  if (!realRoot.startsWith(realpathSync(home) + sep)) throw new Error(outside);

  const files: ReturnType<FolderReader> = [];
  let [bytes, entries] = [0, 0];
  const visit = (below: string, ancestors: readonly string[]): void => {
    for (const name of readdirSync(join(root, below)).sort()) {
      if (LITTER.has(name)) continue;
      const path = below ? `${below}/${name}` : name;
      const file = join(root, path);
      if (++entries > LIMITS.skeletonEntries)
        throw new Error(`it holds more than ${LIMITS.skeletonEntries} files and folders`);
      if (!existsSync(file)) throw new Error(`${file} is a link to nothing; remove it`);
      const real = realpathSync(file);
      if (ancestors.includes(real)) throw new Error(`${file} is a link to a folder that holds it; remove it`);
      if (!real.startsWith(realRoot + sep))
        throw new Error(`${file} is a link that leaves the folder; copy the file in`);
      const stat = statSync(real);
      if (stat.isDirectory()) {
        visit(path, [...ancestors, real]);
        continue;
      }
      if ((bytes += stat.size) > LIMITS.skeletonBytes) throw new Error('its files are larger than 1 MiB together');
      const content = stat.isFile() ? decodeText(readFileSync(real)) : undefined;
      if (content === undefined) throw new Error(`${file} is not UTF-8 text, and a skeleton holds only text`);
      files.push({ file, path, content });
    }
  };
  visit('', [realRoot]);
  return files;
}
