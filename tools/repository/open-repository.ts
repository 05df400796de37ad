import { existsSync } from 'node:fs';
import { devNull } from 'node:os';
import { join, resolve } from 'node:path';
import type { Command } from '../../src/platform/host/run-program.js';
import { allowedPath } from '../guards/allowed-path.js';
import { gitCommand, gitOf, type Git } from '../git/run-git.js';

export interface Repository {
  /** With every link resolved. */
  path: string;
  git: Git;
  /** What `git` runs, before its arguments. */
  command: Command;
}

const TIMEOUT_MS = 10 * 60_000;

/** The settings by which a repository could have git start a program or read a file, or change what git prints. */
const OVERRIDES = {
  'core.fsmonitor': 'false',
  'core.bigFileThreshold': '2m',
  'core.sparseCheckout': 'false',
  'diff.orderFile': devNull,
  'diff.ignoreSubmodules': 'all',
  'gc.auto': '0',
  'i18n.logOutputEncoding': 'UTF-8',
  'log.showSignature': 'false',
  'log.mailmap': 'false',
  'merge.verifySignatures': 'false',
  'submodule.recurse': 'false',
};

/** The same, for the settings that a repository names itself. A merge driver that fails is a conflict. */
const NAMED_OVERRIDES = {
  '^filter\\..*\\.(clean|smudge|process)$': '',
  '^filter\\..*\\.required$': 'false',
  '^merge\\..*\\.driver$': 'false',
  // From git 2.54 on, a hook can be a setting, which `core.hooksPath` does not reach.
  '^hook\\..*\\.command$': 'true',
  '^branch\\..*\\.mergeoptions$': '',
};

export function repositoryPath(repositories: readonly string[], path: string): Promise<string> {
  return allowedPath({ folders: repositories, setting: 'repositories' }, path);
}

/** A repository whose files and history all lie in the operator's folders. */
export async function openRepository(repositories: readonly string[], typed: string): Promise<Repository> {
  const repository = await untrustedRepository(await repositoryPath(repositories, typed));
  const { path, git } = repository;
  const folders = await git(['rev-parse', '--git-dir', '--git-common-dir', '--git-path', 'objects']);
  const borrowed = [...(await git(['count-objects', '--verbose'])).matchAll(/^alternate: (.*)$/gm)];
  for (const folder of [...folders.trimEnd().split('\n'), ...borrowed.map(([, each = '']) => each)]) {
    // git quotes an odd name, and what it stands for is then unknown.
    await repositoryPath(folder.startsWith('"') ? [] : repositories, resolve(path, folder)).catch(() => {
      throw new Error(`${path} keeps its history outside the folders that "repositories" allows.`);
    });
  }
  return repository;
}

/**
 * git in a working tree or a bare repository, with its hooks, filters, drivers and remotes switched off. A command that
 * shows changes still needs `--no-ext-diff` and `--no-textconv`, which no setting stands for.
 */
export async function untrustedRepository(path: string): Promise<Repository> {
  const plain = await gitCommand(path);
  const isBare = !existsSync(join(path, '.git'));
  const env = {
    ...plain.env,
    ...(isBare && { GIT_DIR: path, GIT_WORK_TREE: undefined }),
    LC_ALL: 'C',
    // A partial clone fetches what it lacks, by a command of its own choice.
    GIT_ALLOW_PROTOCOL: 'none',
    GIT_NO_REPLACE_OBJECTS: '1',
    GIT_OPTIONAL_LOCKS: '0',
  };
  const probe = gitOf({ ...plain, env });
  await probe(['rev-parse', '--git-dir']).catch(() => {
    throw new Error(`${path} is not a git repository. Name the repository's top folder.`);
  });
  const keys = (await probe(['config', '--list', '--name-only', '-z'])).split('\0');
  const named = Object.entries(NAMED_OVERRIDES).flatMap(([pattern, value]) =>
    keys.filter((key) => new RegExp(pattern, 's').test(key)).map((key) => [key, value] as const),
  );
  // A name that is not UTF-8 cannot be written back, so its setting would stay in force.
  if (named.some(([key]) => key.includes('\uFFFD')))
    throw new Error(
      `The git configuration of ${path} has a filter, driver or hook whose name is not UTF-8. Remove it.`,
    );
  const command = { ...plain, env: { ...env, ...asVariables([...Object.entries(OVERRIDES), ...named]) } };
  return { path, command, git: gitOf(command, TIMEOUT_MS) };
}

/** Unlike `-c`, these take a name that holds "=". */
function asVariables(settings: (readonly [string, string])[]): Record<string, string> {
  const variables: Record<string, string> = { GIT_CONFIG_COUNT: String(settings.length) };
  for (const [index, [key, value]] of settings.entries()) {
    variables[`GIT_CONFIG_KEY_${index}`] = key;
    variables[`GIT_CONFIG_VALUE_${index}`] = value;
  }
  return variables;
}

/** Undefined if there is no such commit. */
export function commitOf({ git }: Repository, name: string): Promise<string | undefined> {
  return git(['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`]).then(
    (id) => id.trim(),
    () => undefined,
  );
}
