import { existsSync } from 'node:fs';
import { lstat, mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { unlessMissing } from '../../src/platform/host/files.js';
import { gitIn, type Git } from './run-git.js';

export interface TextFile {
  path: string;
  content: string;
}

export interface Commit {
  commit: string;
  changed: boolean;
}

/** Makes the repository if need be, and commits these files if they differ. Every other file stays as it is. */
export async function commitFiles(folder: string, files: TextFile[], message: string): Promise<Commit> {
  const gitFolder = join(folder, '.git');
  await mkdir(gitFolder, { recursive: true });
  const git = await gitIn(folder);
  return whileMarkedBusy(gitFolder, async () => {
    await git(['init', '--quiet', '--template=', '--initial-branch=main']);
    for (const file of files) await refuseToOverwrite(folder, git, file);
    for (const { path, content } of files) {
      // By rename, so that a kill leaves the old text or the new, and never what looks like a person's edit.
      const draft = join(gitFolder, 'launchgate-draft');
      await writeFile(draft, content);
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await rename(draft, join(folder, path));
    }
    const paths = ['--', ...files.map(({ path }) => path)];
    await git(['add', '--force', ...paths]);
    const changed = (await git(['diff', '--cached', '--name-only', ...paths])) !== '';
    if (changed) await git(['commit', '--quiet', '--file=-', ...paths], message);
    return { commit: (await git(['rev-parse', 'HEAD'])).trim(), changed };
  });
}

/** If the mark is already there, an earlier call was killed: git's lock files are then its leftovers, not a person's. */
async function whileMarkedBusy<T>(gitFolder: string, work: () => Promise<T>): Promise<T> {
  const mark = join(gitFolder, 'launchgate-busy');
  if (existsSync(mark)) {
    const locks = (await readdir(gitFolder, { recursive: true })).filter((name) => name.endsWith('.lock'));
    for (const name of locks) await rm(join(gitFolder, name), { force: true });
  }
  await writeFile(mark, '');
  try {
    return await work();
  } finally {
    await rm(mark, { force: true });
  }
}

async function refuseToOverwrite(folder: string, git: Git, { path, content }: TextFile): Promise<void> {
  for (let part = path; part !== '.'; part = dirname(part)) {
    if ((await unlessMissing(lstat(join(folder, part))))?.isSymbolicLink()) {
      throw new Error(`${join(folder, part)} is a link, and may lead out of the repository. Remove it, then retry.`);
    }
  }
  const present = await unlessMissing(readFile(join(folder, path), 'utf8'));
  if (present === undefined || present === content.toWellFormed()) return;
  const committed = await git(['cat-file', 'blob', `HEAD:${path}`]).catch(() => undefined);
  if (present !== committed) {
    throw new Error(`${join(folder, path)} has changes that are not committed. Commit or discard them, then retry.`);
  }
}
