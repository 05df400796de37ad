import { randomBytes } from 'node:crypto';
import { readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import pg from 'pg';
import { startServer, type ChildServer } from '../../platform/host/child-server.js';
import { errorCode, unlessMissing, writePrivateFile } from '../../platform/host/files.js';
import { LOOPBACK } from '../../platform/host/ports.js';
import { runProgram } from '../../platform/host/run-program.js';
import { giveToServers, serverFolder } from '../../platform/host/server-folder.js';
import { need } from '../../platform/host/set-up.js';
import { postgresRequirement, type PostgresPrograms } from './postgres-requirement.js';

export interface EmbeddedPostgres extends ChildServer<'sql'> {
  /** Of the database `launchgate`, as a superuser, with the password. */
  url: string;
}

const FOLDER = 'postgres';
const USER = 'launchgate';
const DATABASE = 'launchgate';
const NO_SUCH_DATABASE = '3D000';

/** The major version that made the cluster in this data folder, if there is one. */
export async function clusterVersion(dataDir: string): Promise<number | undefined> {
  const text = await unlessMissing(readFile(join(dataDir, FOLDER, 'data', 'PG_VERSION'), 'utf8'));
  return text === undefined ? undefined : Number(text);
}

/** `settings` are added to those of postgresql.conf, such as `{ fsync: 'off' }` for a test. */
export async function startPostgres(dataDir: string, settings: Record<string, string> = {}): Promise<EmbeddedPostgres> {
  const version = await clusterVersion(dataDir);
  const programs = await need(postgresRequirement(version));
  const folder = await serverFolder(dataDir, FOLDER);
  const cluster = join(folder, 'data');
  const urlOf = async (port: number, database = DATABASE): Promise<string> =>
    `postgres://${USER}:${await readFile(join(folder, 'password'), 'utf8')}@${LOOPBACK}:${port}/${database}`;

  const server = await startServer({
    name: 'postgres',
    dataDir,
    ports: { sql: 'any' },
    // "Fast shutdown". On SIGTERM Postgres would wait for every client to leave.
    stopSignal: 'SIGINT',
    async prepare(earlierPid) {
      if ((await clusterVersion(dataDir)) === undefined) await createCluster(programs, folder);
      else await removeStalePidFile(cluster, earlierPid);
    },
    command({ sql }) {
      const all = { listen_addresses: LOOPBACK, unix_socket_directories: '', max_connections: '200', ...settings };
      const flags = Object.entries(all).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
      const args = ['-D', cluster, '-p', String(sql), ...flags];
      return { program: programs.postgres, args, cwd: folder, env: programs.env };
    },
    async isReady({ sql }) {
      try {
        await query(await urlOf(sql), 'SELECT 1');
      } catch (error) {
        if (errorCode(error) !== NO_SUCH_DATABASE) throw error;
        await query(await urlOf(sql, 'postgres'), `CREATE DATABASE ${DATABASE}`);
      }
      return true;
    },
  });
  return { ...server, url: await urlOf(server.ports.sql) };
}

/** Made under another name, so that a start killed half way leaves nothing that looks like a cluster. */
async function createCluster({ initdb, env }: PostgresPrograms, folder: string): Promise<void> {
  const draft = join(folder, 'data.new');
  const passwordFile = join(folder, 'password');
  await rm(draft, { recursive: true, force: true, maxRetries: 5 });
  await writePrivateFile(passwordFile, randomBytes(24).toString('hex'));
  await giveToServers(passwordFile);
  const locale = process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8';
  const options = [`--username=${USER}`, `--pwfile=${passwordFile}`, '--auth=scram-sha-256', `--locale=${locale}`];
  await runProgram(initdb, ['-D', draft, '--encoding=UTF8', ...options], { asServer: true, cwd: folder, env });
  await rename(draft, join(folder, 'data'));
}

/** Postgres takes any process with the pid in this file, even a zombie, for a running server. We know that ours ended. */
async function removeStalePidFile(cluster: string, endedPid: number | undefined): Promise<void> {
  const file = join(cluster, 'postmaster.pid');
  const text = await unlessMissing(readFile(file, 'utf8'));
  if (text !== undefined && (text === '' || Number.parseInt(text) === endedPid)) await rm(file);
}

async function query(connectionString: string, sql: string): Promise<void> {
  const client = new pg.Client({ connectionString, ssl: false, connectionTimeoutMillis: 2000 });
  // A lost connection also rejects the call in progress; unheard, the event would end the process.
  client.on('error', () => {});
  try {
    await client.connect();
    await client.query(sql);
  } finally {
    await client.end();
  }
}
