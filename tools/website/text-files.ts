import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { TextFile } from '../git/commit-files.js';

/** A folder that ships with Launchgate, in the order of its paths. */
export async function readFiles(location: URL): Promise<TextFile[]> {
  const folder = fileURLToPath(location);
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  return Promise.all(
    paths.sort().map(async (path) => ({ path: relative(folder, path), content: await readFile(path, 'utf8') })),
  );
}

export async function writeFiles(folder: string, files: readonly TextFile[]): Promise<void> {
  for (const { path, content } of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
}

export function below(folder: string, files: readonly TextFile[]): TextFile[] {
  return files.map(({ path, content }) => ({ path: `${folder}/${path}`, content }));
}

/** Short enough for a name or a label. */
export function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 20);
}

/** PHP refuses JSON that holds half a character. */
export function wellFormedJson(value: unknown): string {
  return JSON.stringify(value, (_key, part: unknown) => (typeof part === 'string' ? part.toWellFormed() : part));
}
