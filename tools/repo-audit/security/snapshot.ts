import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { errorCode } from '../../../src/platform/host/files.js';
import type { Repository } from '../../repository/open-repository.js';
import { fieldsOf, streamGit } from '../../repository/stream-git.js';

/** A commit's regular files in a folder of ours: no link, no submodule and no `.git`, so nothing leads out of it. */
export interface Snapshot {
  folder: string;
  files: Set<string>;
  /** Left out for their size or their name. */
  unread: string[];
}

interface Blob {
  id: string;
  path: string;
  size: number;
}

const MIB = 2 ** 20;
const LIMITS = { files: 200_000, fileBytes: 16 * MIB, totalBytes: 2048 * MIB };
const BAD_NAME = ['ENAMETOOLONG', 'EEXIST', 'ENOTDIR', 'EISDIR', 'EILSEQ'];

export async function takeSnapshot(
  repository: Repository,
  commit: string,
  folder: string,
  { keeps, signal }: { keeps: (path: string) => boolean; signal: AbortSignal },
): Promise<Snapshot> {
  const snapshot: Snapshot = { folder, files: new Set(), unread: [] };
  const blobs: Blob[] = [];
  let [entries, bytes] = [0, 0];
  for await (const entry of fieldsOf(streamGit(repository, ['ls-tree', '-r', '-l', '-z', commit], { signal }))) {
    const [, id, size, path] = /^100\d+ blob (\w+) +(\w+)\t(.*)$/s.exec(entry) ?? [];
    if (++entries > LIMITS.files) throw new Error(`${repository.path} has over ${LIMITS.files} files.`);
    if (!id || !path || !keeps(path)) continue;
    if (size === 'BAD') throw new Error(`${repository.path} lacks files of its last commit. Is it a partial clone?`);
    const leadsOut = path.split('/').some((part) => /^(|\.|\.\.|\.git)$/i.test(part));
    if (leadsOut || Number(size) > LIMITS.fileBytes) snapshot.unread.push(path);
    else {
      blobs.push({ id, path, size: Number(size) });
      bytes += Number(size);
    }
    if (bytes > LIMITS.totalBytes) throw new Error(`${repository.path} has over 2 GiB of files. Set "exclude".`);
  }

  await mkdir(folder, { recursive: true, mode: 0o700 });
  for await (const [{ path }, content] of contentsOf(repository, blobs, signal)) {
    try {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), content, { flag: 'wx' });
      snapshot.files.add(path);
    } catch (error) {
      if (!BAD_NAME.includes(errorCode(error) ?? '')) throw error;
      snapshot.unread.push(path);
    }
  }
  return snapshot;
}

/** As they are stored: no filter or attribute has a say. */
async function* contentsOf(repository: Repository, blobs: Blob[], signal: AbortSignal): AsyncGenerator<[Blob, Buffer]> {
  const input = blobs.map(({ id }) => `${id}\n`).join('');
  let chunks: Buffer[] = [];
  let [held, index] = [0, 0];
  for await (const chunk of streamGit(repository, ['cat-file', '--buffer', '--batch=-'], { input, signal })) {
    chunks.push(chunk);
    held += chunk.length;
    // Each comes as "-", a line end, its bytes and a line end.
    for (let blob; (blob = blobs[index]) && held >= blob.size + 3; index++) {
      const bytes = chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks);
      yield [blob, bytes.subarray(2, blob.size + 2)];
      chunks = [bytes.subarray(blob.size + 3)];
      held -= blob.size + 3;
    }
  }
}

/** Undefined for a binary file. */
export async function readText(file: string): Promise<string | undefined> {
  const bytes = await readFile(file);
  const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
  return text.slice(0, 8000).includes('\0') ? undefined : text;
}
