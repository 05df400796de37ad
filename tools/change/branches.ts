import { readdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { unlessMissing } from '../../src/platform/host/files.js';
import { commitOf, type Repository } from '../repository/open-repository.js';
import { oneLine } from '../plain-text.js';

export const namesIn = (output: string): string[] => output.split('\0').filter(Boolean);

export function someOf(paths: string[]): string {
  return (
    paths
      .slice(0, 10)
      .map((path) => oneLine(path))
      .join(', ') + (paths.length > 10 ? ` and ${paths.length - 10} more` : '')
  );
}

/** The branch that is named, or else checked out, and where it stands. */
export async function targetOf(repository: Repository, named?: string): Promise<{ branch: string; tip: string }> {
  const { git, path } = repository;
  const ref = named ? `refs/heads/${named}` : (await git(['symbolic-ref', '--quiet', 'HEAD']).catch(() => '')).trim();
  if (!ref) throw new Error(`${path} is on no branch. Check out the one that the change is for.`);
  const branch = ref.replace('refs/heads/', '');
  const tip = await git(['show-ref', '--verify', '--hash', ref]).catch(() => '');
  if (!tip) throw new Error(`${path} has no commit on a branch "${oneLine(branch)}".`);
  return { branch, tip: tip.trim() };
}

export async function filesBetween({ git }: Repository, from: string, to: string): Promise<string[]> {
  return namesIn(
    await git(['diff-tree', '-r', '-z', '--name-only', '--no-renames', '--ignore-submodules=none', from, to]),
  );
}

export async function isAncestor({ git }: Repository, commit: string, of: string): Promise<boolean> {
  return (await git(['rev-list', '--max-count=1', commit, `^${of}`])) === '';
}

/** The working tree that has the branch checked out. */
export async function checkoutOf({ git }: Repository, branch: string): Promise<string | undefined> {
  const entries = (await git(['worktree', 'list', '--porcelain', '-z'])).split('\0\0').map(namesIn);
  const entry = entries.find((fields) => fields.includes(`branch refs/heads/${branch}`));
  return entry?.[0]?.replace('worktree ', '');
}

/** During a rebase, in any worktree, no branch is checked out, and yet git will write to this one at the end. */
export async function isBeingRebased({ git, path }: Repository, branch: string): Promise<boolean> {
  const common = resolve(path, (await git(['rev-parse', '--git-common-dir'])).trimEnd());
  const linked = (await unlessMissing(readdir(join(common, 'worktrees')))) ?? [];
  const names = [common, ...linked.map((name) => join(common, 'worktrees', name))].flatMap((folder) =>
    ['rebase-merge', 'rebase-apply'].map((state) => unlessMissing(readFile(join(folder, state, 'head-name'), 'utf8'))),
  );
  return (await Promise.all(names)).includes(`refs/heads/${branch}\n`);
}

/** A branch that someone has moved or checked out is theirs now, and stays. */
export async function dropBranch(repository: Repository, branch: string, commit: string | null): Promise<void> {
  const ref = `refs/heads/${branch}`;
  if (commit && (await commitOf(repository, ref)) === commit && !(await checkoutOf(repository, branch)))
    await repository.git(['update-ref', '-d', ref, commit]);
}
