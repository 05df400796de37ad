import { existsSync } from 'node:fs';
import { inherited } from '../../src/platform/host/child-environment.js';
import { gitCommand, gitOf } from '../git/run-git.js';
import type { ForgeSettings } from './settings.js';

const TIMEOUT_MS = 5 * 60_000;

/** Pushes a commit to `main`, never by force. The token is on no command line, and follows no redirect. */
export async function pushCommit(
  folder: string,
  revision: string,
  { url, organization, token }: ForgeSettings,
  repository: string,
): Promise<{ commit: string }> {
  if (!existsSync(folder)) throw new Error('git.scaffold has made no repository of that name on this machine.');
  const command = await gitCommand(folder);
  const git = gitOf(
    {
      ...command,
      args: [...command.args, '-c', 'http.followRedirects=false', '--config-env=http.extraHeader=FORGE_HEADER'],
      env: {
        ...command.env,
        ...inherited(['GIT_SSL_CAINFO', 'GIT_SSL_CAPATH']),
        GIT_TERMINAL_PROMPT: '0',
        FORGE_HEADER: `Authorization: Basic ${Buffer.from(`x-access-token:${token}`).toString('base64')}`,
      },
    },
    TIMEOUT_MS,
  );
  const commit = (await git(['rev-parse', '--verify', `${revision}^{commit}`])).trim();
  await git(['push', '--quiet', `${url}/${organization}/${repository}.git`, `${commit}:refs/heads/main`]);
  return { commit };
}
