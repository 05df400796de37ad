import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { startServer } from '../../src/platform/host/child-server.js';
import { findProgram } from '../../src/platform/host/find-program.js';
import { LOOPBACK } from '../../src/platform/host/ports.js';
import type { Requirement } from '../../src/platform/host/requirement.js';
import { runProgram } from '../../src/platform/host/run-program.js';
import { giveToServers, serverFolder } from '../../src/platform/host/server-folder.js';
import { need, setUp } from '../../src/platform/host/set-up.js';

const ADMIN = 'forge-admin';

export const giteaRequirement: Requirement<string> = {
  id: 'gitea',
  title: 'Gitea',
  find: ({ conda }) => findProgram('gitea', { folders: [conda && join(conda, 'bin')], forServer: true }),
  sources: [
    { via: 'conda', packages: ['gitea'] },
    { via: 'brew', packages: ['gitea'] },
  ],
  otherwise: 'Or put gitea on PATH.',
};

/** Everything that would call out is off: the update check, avatars, mirrors, migrations, webhooks and mail. */
const CONFIGURATION = `
RUN_MODE = prod
[server]
HTTP_ADDR = ${LOOPBACK}
DOMAIN = ${LOOPBACK}
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[security]
INSTALL_LOCK = true
DISABLE_WEBHOOKS = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[service]
DISABLE_REGISTRATION = true
[repository]
DISABLE_MIGRATIONS = true
[mirror]
ENABLED = false
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[cron]
ENABLED = false
[cron.update_checker]
ENABLED = false
[oauth2]
ENABLED = false
[openid]
ENABLE_OPENID_SIGNIN = false
[actions]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
[log]
LEVEL = Warn
`;

/** A real Gitea with an administrator and one organisation. Its files go below `folder`, which must be new to it. */
export async function startGitea(folder: string, { organization = 'acme' } = {}) {
  await setUp([giteaRequirement], { yes: true });
  const program = await need(giteaRequirement);
  const cwd = await serverFolder(folder, 'gitea');
  const file = join(cwd, 'app.ini');
  const flags = ['--work-path', cwd, '--config', file];
  const env = { USER: 'nobody' };
  const server = await startServer<'http'>({
    name: 'gitea',
    dataDir: folder,
    ports: { http: 'any' },
    command: ({ http }) => ({ program, args: ['web', ...flags, '--port', String(http)], cwd, env }),
    async prepare() {
      await writeFile(file, CONFIGURATION);
      await giveToServers(file);
    },
    isReady: async ({ http }, signal) => (await fetch(`http://${LOOPBACK}:${http}/api/healthz`, { signal })).ok,
    stopSignal: 'SIGKILL',
  });
  const url = `http://${LOOPBACK}:${server.ports.http}`;
  const admin = { username: ADMIN, password: randomUUID() };
  const account = ['--username', ADMIN, '--password', admin.password, '--email', 'forge-admin@example.com'];
  const printed = await runProgram(
    program,
    ['admin', 'user', 'create', ...flags, ...account, '--admin', '--access-token', '--must-change-password=false'],
    { asServer: true, cwd, env },
  );
  const [token] = /\b[0-9a-f]{40}\b/.exec(printed);

  /** Any reply of the REST API, as the administrator. `path` follows `/api/v1`. */
  async function send(method, path, body?) {
    const headers = { authorization: `token ${token}`, 'content-type': 'application/json' };
    const response = await fetch(`${url}/api/v1${path}`, { method, headers, body: body && JSON.stringify(body) });
    const text = await response.text();
    return { status: response.status, body: /^[[{]/.test(text) ? JSON.parse(text) : text };
  }

  /** The reply's body; throws on a refusal. */
  async function api(method, path, body?) {
    const reply = await send(method, path, body);
    if (reply.status < 300) return reply.body;
    throw new Error(`${method} ${path} answered ${reply.status}: ${JSON.stringify(reply.body)}`);
  }

  await api('POST', '/orgs', { username: organization });
  return {
    url,
    token,
    admin,
    organization,
    /** For the `forge` server. */
    settings: { kind: 'gitea', url, token, organization },
    send,
    api,
    stop: () => server.stop(),
  };
}
