import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { ServerSpec } from '../../../src/platform/host/child-server.js';
import { isPortFree, LOOPBACK } from '../../../src/platform/host/ports.js';
import type { Command } from '../../../src/platform/host/run-program.js';
import { portTaken, siteUrl } from '../../website/site-records.js';
import type { Programs } from './programs.js';
import { linkSiteCode } from './site-files.js';

export interface Site {
  id: string;
  dataDir: string;
  folder: string;
  port: number;
  programs: Programs;
}

export const serverNames = (id: string): { web: string; database: string } => ({
  web: `site-${id}-web`,
  database: `site-${id}-database`,
});

/**
 * A MariaDB for this site alone. It has no port and no accounts: the one way in is a socket in a folder that only the
 * servers' account can enter, so there is no database password to keep.
 */
export function databaseServer({ id, dataDir, folder, programs: { mariadb } }: Site): ServerSpec<never> {
  const [data, temporary] = [join(folder, 'database'), join(folder, 'temporary')];
  const socket = 'mariadb.sock';
  const args = [
    `--datadir=${data}`,
    `--tmpdir=${temporary}`,
    `--secure-file-priv=${temporary}`,
    '--pid-file=mariadb.pid',
    `--socket=${socket}`,
    '--skip-networking',
    '--skip-grant-tables',
    '--local-infile=0',
    '--innodb-buffer-pool-size=16M',
    '--innodb-log-file-size=8M',
    '--innodb-use-native-aio=0',
    '--aria-pagecache-buffer-size=2M',
    '--key-buffer-size=1M',
    '--max-connections=20',
  ];
  return {
    name: serverNames(id).database,
    dataDir,
    ports: {},
    command: () => ({ ...mariadb, args: [...mariadb.args, ...args] }),
    async prepare() {
      if (!existsSync(data)) throw new Error(`The site's database, ${data}, is gone. Restore it, or undo the plan.`);
      await rm(join(data, socket), { force: true });
    },
    isReady: () => Promise.resolve(existsSync(join(data, socket))),
  };
}

/** PHP as this site runs it, for visitors and for commands alike. */
export function phpCommand(site: Site, args: string[]): Command {
  const { php } = site.programs;
  const settings = [
    'display_errors=0',
    'log_errors=1',
    'expose_php=0',
    // Keeps a password out of stack traces.
    'zend.exception_ignore_args=1',
    'upload_max_filesize=32M',
    'post_max_size=32M',
  ];
  return {
    program: php.program,
    args: [...php.args, ...settings.flatMap((setting) => ['-d', setting]), ...args],
    env: { ...php.env, LAUNCHGATE_SITE_URL: siteUrl(site), TMPDIR: join(site.folder, 'temporary') },
  };
}

export function webServer(site: Site): ServerSpec<never> {
  const { id, dataDir, folder, port, programs } = site;
  const serve = ['-S', `${LOOPBACK}:${port}`, '-t', join(folder, 'public'), join(folder, 'scripts/router.php')];
  const php = phpCommand(site, serve);
  // Several workers, because WordPress calls itself. With the digest, a server left by an older release is replaced.
  const env = { ...php.env, PHP_CLI_SERVER_WORKERS: '3', LAUNCHGATE_SCRIPTS: programs.scriptsDigest };
  return {
    name: serverNames(id).web,
    dataDir,
    // The port is the site's address, so it is never exchanged for a free one.
    ports: {},
    command: () => ({ ...php, env }),
    async prepare() {
      if (!(await isPortFree(port))) throw portTaken(site);
      await linkSiteCode(folder, programs.core);
    },
    async isReady(_ports, signal) {
      return (await fetch(`${siteUrl(site)}/wp-includes/images/blank.gif`, { method: 'HEAD', signal })).ok;
    },
  };
}
