import type { Repository } from '../repository/open-repository.js';
import { streamGit } from '../repository/stream-git.js';
import { checkoutOf, filesBetween, isAncestor, isBeingRebased, namesIn, someOf, targetOf } from './branches.js';
import type { Changes } from './changes.js';

/**
 * Brings exactly this commit, which has one parent, into the branch: by a fast-forward, or by a merge commit that is
 * made apart from any working tree. If it cannot, nothing is touched. Gives the commit that brought it in.
 */
export async function land(changes: Changes, repository: Repository, branch: string, commit: string): Promise<string> {
  const { tip } = await targetOf(repository, branch);
  if (await isAncestor(repository, commit, tip)) return arrivalOf(repository, commit, tip);
  if (!(await isAncestor(repository, `${commit}^`, tip)))
    throw new Error(
      `${branch} has been rewritten, so a merge would bring back commits that it dropped. Plan the change again.`,
    );
  if (await isBeingRebased(repository, branch)) throw new Error(`${branch} is being rebased. Finish that, then retry.`);
  const next = (await isAncestor(repository, tip, commit))
    ? commit
    : await mergeCommit(repository, branch, tip, commit);

  const checkout = await checkoutOf(repository, branch);
  if (checkout) await advance(await changes.open(checkout), tip, next);
  else await repository.git(['update-ref', '-m', 'launchgate: merge', `refs/heads/${branch}`, next, tip]);
  return next;
}

async function arrivalOf(repository: Repository, commit: string, tip: string): Promise<string> {
  const line = await repository.git(['rev-list', '--first-parent', '--merges', '--parents', `${commit}..${tip}`]);
  return (
    line
      .split('\n')
      .map((ids) => ids.split(' '))
      .find((ids) => ids[2] === commit)?.[0] ?? commit
  );
}

async function mergeCommit(repository: Repository, branch: string, tip: string, commit: string): Promise<string> {
  const chunks: Buffer[] = [];
  let failure: unknown;
  try {
    const args = ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', tip, commit];
    for await (const chunk of streamGit(repository, args)) chunks.push(chunk);
  } catch (error) {
    failure = error;
  }
  const [tree, ...conflicts] = namesIn(Buffer.concat(chunks).toString());
  if (!tree)
    throw new Error(`${branch} has moved, and git could not merge (it needs 2.38 or later): ${String(failure)}`);
  if (failure)
    throw new Error(
      `${branch} has moved, and now conflicts with the change in ${someOf(conflicts)}. Nothing was merged.`,
    );
  const message = `Merge commit ${commit.slice(0, 12)} into ${branch}`;
  return (await repository.git(['commit-tree', tree, '-p', tip, '-p', commit], message)).trim();
}

async function advance(checkout: Repository, tip: string, next: string): Promise<void> {
  const touched = new Set(await filesBetween(checkout, tip, next));
  const status = await checkout.git([
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '--untracked-files=all',
    '--ignore-submodules=all',
  ]);
  const atRisk = namesIn(status)
    .map((entry) => entry.slice(3))
    .filter((path) => touched.has(path));
  if (atRisk.length > 0)
    throw new Error(`${checkout.path} has uncommitted work in ${someOf(atRisk)}. Commit or stash it, then retry.`);
  // git looks once more under its own lock, and at ignored files too.
  await checkout
    .git(['merge', '--quiet', '--ff-only', '--no-autostash', '--no-overwrite-ignore', '--no-stat', next])
    .catch((error: Error) => {
      throw new Error(`Nothing was merged into ${checkout.path}. git says:${error.message.replace(/^.*/, '')}`, {
        cause: error,
      });
    });
}
