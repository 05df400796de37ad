import { devNull } from 'node:os';
import { join } from 'node:path';
import { runProgram, type Command } from '../../src/platform/host/run-program.js';
import { need } from '../../src/platform/host/set-up.js';
import { gitRequirement } from './requirement.js';

export type Git = (args: string[], input?: string) => Promise<string>;

const AUTHOR = { name: 'Launchgate', email: 'launchgate@localhost' };
const SETTINGS = [
  `core.hooksPath=${devNull}`,
  `core.attributesFile=${devNull}`,
  'core.autocrlf=false',
  'commit.gpgSign=false',
  'maintenance.auto=false',
];

/** git, tied to one folder and deaf to the configuration, hooks and GIT_ variables of whoever runs Launchgate. */
export async function gitCommand(folder: string): Promise<Command> {
  const program = await need(gitRequirement);
  const env: NodeJS.ProcessEnv = {
    // Named outright, so that git never climbs to a repository around the data folder.
    GIT_DIR: join(folder, '.git'),
    GIT_WORK_TREE: folder,
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_ATTR_NOSYSTEM: '1',
    GIT_LITERAL_PATHSPECS: '1',
    GIT_AUTHOR_NAME: AUTHOR.name,
    GIT_AUTHOR_EMAIL: AUTHOR.email,
    GIT_COMMITTER_NAME: AUTHOR.name,
    GIT_COMMITTER_EMAIL: AUTHOR.email,
  };
  return { program, args: SETTINGS.flatMap((setting) => ['-c', setting]), cwd: folder, env };
}

export function gitOf({ program, args: options, cwd, env }: Command, timeoutMs = 60_000): Git {
  return (args, input) => runProgram(program, [...options, ...args], { cwd, env, input, timeoutMs });
}

export async function gitIn(folder: string): Promise<Git> {
  return gitOf(await gitCommand(folder));
}
