import { cp, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from '@jest/globals';
import { startServer } from '../../src/platform/host/child-server.js';
import { LOOPBACK } from '../../src/platform/host/ports.js';
import { runProgram } from '../../src/platform/host/run-program.js';
import { giveToServers, serverFolder } from '../../src/platform/host/server-folder.js';
import { writeFiles } from '../../tools/website/text-files.js';
import { findPrograms } from '../../tools/wordpress/local/programs.js';
import { linkSiteCode, makeSiteFolders } from '../../tools/wordpress/local/site-files.js';
import { databaseServer } from '../../tools/wordpress/local/site-servers.js';

/** A container as Kubernetes or Compose was asked to run it. */
export interface Container {
  env: Record<string, string>;
  command?: string[];
  /** What is mounted into it, by absolute path. */
  files: Record<string, string>;
}

export interface SiteContainers {
  /** The name by which the others reach the database. */
  databaseHost: string;
  database: Container;
  provision: Container;
  wordpress: Container;
  port: number;
}

/**
 * Stands in for a container runtime and the two official images, with Debian's MariaDB, PHP and WordPress. The
 * environment, the mounted files and the provisioning command are the ones that were deployed.
 */
export async function playContainers(dataDir: string, id: string, asked: SiteContainers) {
  const { databaseHost, database, provision, wordpress, port } = asked;
  const programs = await findPrograms();
  const folder = join(await serverFolder(dataDir, 'containers'), id);
  const [root, mounts] = [join(folder, 'public'), join(folder, 'mounts')];
  await makeSiteFolders(folder);
  await linkSiteCode(folder, programs.core);
  // What is left is what the image copies into its volume.
  for (const name of ['wp-config.php', 'wp-content/mu-plugins']) await rm(join(root, name));

  /** PHP as this container has it. */
  async function php({ env, files }: Container, args: string[]) {
    await writeFiles(
      mounts,
      Object.entries(files).map(([path, content]) => ({ path, content })),
    );
    await keepOffline(join(folder, 'scripts/must-use'), join(mounts, env.LAUNCHGATE_CODE, 'must-use'));
    await giveToServers(mounts);
    const moved = (text) => (text.startsWith('/') ? mounts + text : text === databaseHost ? 'localhost' : text);
    const socket = `mysqli.default_socket=${join(folder, 'database/mariadb.sock')}`;
    return {
      program: programs.php.program,
      args: [...programs.php.args, '-d', socket, ...args.map((arg) => (arg in files ? moved(arg) : arg))],
      cwd: root,
      env: { ...programs.php.env, ...Object.fromEntries(Object.entries(env).map(([key, text]) => [key, moved(text)])) },
    };
  }
  const run = ({ program, args, ...options }) => runProgram(program, args, { ...options, asServer: true });

  // This MariaDB has no accounts, so the passwords are compared here.
  const password = database.files[database.env.MARIADB_PASSWORD_FILE];
  expect(password).toMatch(/^\w{32,}$/);
  expect(wordpress.files[`${wordpress.env.LAUNCHGATE_SECRETS}/database-password`]).toBe(password);
  const servers = [await startServer(databaseServer({ id, dataDir, folder, port, programs }))];
  const stop = () => Promise.all(servers.map((server) => server.stop(0)));
  try {
    const create = `(new mysqli('localhost'))->query('CREATE DATABASE ${database.env.MARIADB_DATABASE}');`;
    await run(await php(provision, ['-r', create]));

    const [script, program, ...args] = provision.command;
    expect([script, program]).toEqual(['docker-ensure-installed.sh', 'php']);
    const provisioning = await php(provision, args);
    await run(provisioning);

    const serve = await php(wordpress, ['-S', `${LOOPBACK}:${port}`, join(folder, 'scripts/router.php')]);
    servers.push(
      await startServer({
        name: `${id}-web`,
        dataDir,
        ports: {},
        command: () => ({ ...serve, env: { ...serve.env, PHP_CLI_SERVER_WORKERS: '3' } }),
        isReady: async (_, signal) => (await fetch(`http://${LOOPBACK}:${port}/wp-login.php`, { signal })).ok,
      }),
    );
    return { stop, provisionAgain: () => run(provisioning) };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** In a container WordPress looks for updates; in a test it must reach no other host. */
async function keepOffline(localPlugins: string, plugins: string) {
  await cp(join(localPlugins, 'launchgate-offline.php'), join(plugins, 'launchgate-offline.php'));
  await writeFile(join(plugins, 'no-requests.php'), "<?php define('WP_HTTP_BLOCK_EXTERNAL', true);");
}
