import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { untrustedRepository, type Repository } from '../repository/open-repository.js';
import { endLeftovers } from '../operator-command.js';
import { filesBetween, namesIn, someOf } from './branches.js';
import { exactPatch, sourceOf } from './plan/exact-patch.js';
import type { FileDiff } from './plan/read-diff.js';

/** A checkout apart from the user's. Only its files count: what an agent commits or checks out there does not. */
export class Worktree {
  private constructor(
    private readonly checkout: Repository,
    /** The files after the last item that was kept. */
    public tree: string,
    readonly log: string,
  ) {}

  static async add(repository: Repository, folder: string, base: string): Promise<Worktree> {
    await Worktree.remove(repository, folder);
    await mkdir(folder);
    const path = join(folder, 'worktree');
    await repository.git(['worktree', 'add', '--quiet', '--detach', '--no-checkout', path, base]);
    // Opened anew, since a conditional include may give a worktree filters of its own.
    const worktree = new Worktree(await untrustedRepository(path), `${base}^{tree}`, join(folder, 'log'));
    await worktree.restore();
    return worktree;
  }

  static async remove({ git }: Repository, folder: string): Promise<void> {
    if (!existsSync(folder)) return;
    await endLeftovers(join(folder, 'log'));
    const path = join(folder, 'worktree');
    await rm(path, { recursive: true, force: true });
    // A kill may have come before git knew of it.
    await git(['worktree', 'remove', '--force', '--force', path]).catch(() => undefined);
    await rm(folder, { recursive: true, force: true });
  }

  get path(): string {
    return this.checkout.path;
  }

  /** git refuses a path that leads through a link. */
  async patch(diff: FileDiff): Promise<void> {
    const { git } = this.checkout;
    const content = await git(['cat-file', 'blob', `:0:${sourceOf(diff)}`]).catch(() => undefined);
    const patch = exactPatch(diff, content);
    await git(['apply', '--index', '--unidiff-zero', '--whitespace=nowarn', '--no-ignore-whitespace'], patch).catch(
      (error: Error) => {
        // Only its own last line: what it quotes of the file is not ours to store.
        throw new Error(error.message.replace(/^[^]*error: /, ''), { cause: error });
      },
    );
  }

  /** Keeps what has changed since the last time, and names those files. */
  async keep(): Promise<string[]> {
    const { git } = this.checkout;
    await git(['add', '--all']);
    const tree = (await git(['write-tree'])).trim();
    const files = await filesBetween(this.checkout, this.tree, tree);
    const attributes = namesIn(await git(['check-attr', '--stdin', '-z', 'filter'], files.join('\0')));
    const filtered = files.filter((_, index) => !/^(unspecified|unset)$/.test(attributes[index * 3 + 2] ?? ''));
    if (filtered.length > 0)
      throw new Error(`${someOf(filtered)} would need a git filter, such as LFS, and filters are not run`);
    this.tree = tree;
    return files;
  }

  /** Drops what has changed since the last `keep`. */
  async restore(): Promise<void> {
    await this.checkout.git(['read-tree', '--reset', '-u', this.tree]);
    await this.checkout.git(['clean', '-d', '--force', '--force', '--quiet']);
  }

  /** One commit of all that was kept. It is then checked out, for the checks. */
  async commit(base: string, message: string): Promise<string> {
    const { git } = this.checkout;
    const commit = (await git(['commit-tree', this.tree, '-p', base], message)).trim();
    await git(['update-ref', '--no-deref', 'HEAD', commit]);
    // An ignored file that the agent left is not in the commit, and must not make a check pass.
    await git(['clean', '-d', '-x', '--force', '--force', '--quiet']);
    return commit;
  }
}
