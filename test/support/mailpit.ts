import { join } from 'node:path';
import { startServer } from '../../src/platform/host/child-server.js';
import { findProgram } from '../../src/platform/host/find-program.js';
import { LOOPBACK } from '../../src/platform/host/ports.js';
import type { Requirement } from '../../src/platform/host/requirement.js';
import { serverFolder } from '../../src/platform/host/server-folder.js';
import { need, setUp } from '../../src/platform/host/set-up.js';

export const mailpitRequirement: Requirement<string> = {
  id: 'mailpit',
  title: 'Mailpit',
  find: ({ conda }) => findProgram('mailpit', { folders: [conda && join(conda, 'bin')], forServer: true }),
  sources: [
    { via: 'conda', packages: ['mailpit'] },
    { via: 'brew', packages: ['mailpit'] },
  ],
  otherwise: 'Or put mailpit on PATH.',
};

/** A real SMTP server that keeps what it is sent, and delivers nothing. Its files go below `folder`. */
export async function startMailpit(folder: string) {
  await setUp([mailpitRequirement], { yes: true });
  const program = await need(mailpitRequirement);
  const cwd = await serverFolder(folder, 'mailpit');
  const server = await startServer<'http' | 'smtp'>({
    name: 'mailpit',
    dataDir: folder,
    ports: { http: 'any', smtp: 'any' },
    command: ({ http, smtp }) => ({
      program,
      args: [
        ...['--listen', `${LOOPBACK}:${http}`, '--smtp', `${LOOPBACK}:${smtp}`, '--database', join(cwd, 'mail.db')],
        ...['--disable-version-check', '--smtp-disable-rdns', '--block-remote-css-and-fonts'],
        ...['--smtp-auth-accept-any', '--smtp-auth-allow-insecure'],
      ],
      cwd,
    }),
    isReady: async ({ http }, signal) => (await fetch(`http://${LOOPBACK}:${http}/readyz`, { signal })).ok,
  });
  const get = (path) => fetch(`http://${LOOPBACK}:${server.ports.http}/api/v1/${path}`);

  return {
    /** For the `mail` server. */
    settings: { host: LOOPBACK, port: server.ports.smtp, tls: 'none', from: 'Launchgate <launchgate@example.com>' },
    /** Each message to this address, newest first, as Mailpit parsed it, with its source as `raw`. */
    async inbox(address) {
      const { messages } = await (await get(`search?query=${encodeURIComponent(`addressed:"${address}"`)}`)).json();
      const whole = async ({ ID }) => ({
        ...(await (await get(`message/${ID}`)).json()),
        raw: await (await get(`message/${ID}/raw`)).text(),
      });
      return Promise.all(messages.map(whole));
    },
    stop: () => server.stop(),
  };
}
