import { findSecrets } from '../secrets/find-secrets.js';
import type { Repository } from '../repository/open-repository.js';
import { streamGit } from '../repository/stream-git.js';
import type { SecretMask } from '../secrets/secret-mask.js';

const MOST_BYTES = 2 * 2 ** 20;
export const MOST_FILES = 1000;

export interface ShownDiff {
  diff: string;
  /** Files that hold a secret which they did not hold before. */
  gainSecrets: string[];
  isMasked: boolean;
}

/** The commit's diff with secrets masked: one that removes a secret would otherwise store it. */
export async function shownDiff(
  repository: Repository,
  commit: string,
  files: string[],
  mask: SecretMask,
): Promise<ShownDiff> {
  // With --text, a repository's attributes cannot hide a change from the person who confirms it.
  const args = [
    'diff-tree',
    '-p',
    '--text',
    '--find-renames',
    '--no-ext-diff',
    '--no-textconv',
    '--no-color',
    '--ignore-submodules=none',
    `${commit}^`,
    commit,
  ];
  const whole = files.length > MOST_FILES ? undefined : await bounded(repository, args);
  if (whole === undefined)
    throw new Error(`The change is too large to review: over ${MOST_FILES} files, or 2 MiB of diff. Split the plan.`);
  const gainSecrets: string[] = [];
  for (const file of files) {
    const [before, after] = [
      await secretsIn(repository, `${commit}^`, file),
      await secretsIn(repository, commit, file),
    ];
    mask.add([...before, ...after]);
    if (after.some((value) => !before.includes(value))) gainSecrets.push(file);
  }
  const diff = await mask.clean(whole);
  return { diff: diff.replaceAll('\0', '\uFFFD'), gainSecrets, isMasked: diff !== whole };
}

async function secretsIn(repository: Repository, commit: string, file: string): Promise<string[]> {
  const content = await bounded(repository, ['cat-file', 'blob', `${commit}:${file}`]).catch(() => undefined);
  return (await findSecrets(content ?? '', file)).flatMap(({ values }) => values);
}

async function bounded(repository: Repository, args: string[]): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of streamGit(repository, args)) {
    if ((size += chunk.length) > MOST_BYTES) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
