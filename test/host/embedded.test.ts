import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import pg from 'pg';
import { startPostgres } from '../../src/app/embedded/postgres.js';
import { startTemporal, temporalRequirement } from '../../src/app/embedded/temporal.js';
import { isRoot } from '../../src/platform/host/server-account.js';
import { removeDataDir } from '../../src/platform/host/server-folder.js';
import { need } from '../../src/platform/host/set-up.js';
import { atEnd, scratchFolder, until } from './scratch.js';

async function start(starter, dataDir) {
  const server = await starter(dataDir);
  atEnd(() => server.stop());
  return server;
}

async function kill(server) {
  process.kill(server.pid, 'SIGKILL');
  await until('its end', async () => !(await server.isRunning()));
}

async function query(connectionString, sql) {
  const client = new pg.Client({ connectionString }).on('error', () => {});
  try {
    await client.connect();
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

it('keeps Postgres behind a password, and its rows and address through kill -9 in mid-query', async () => {
  const dataDir = scratchFolder();
  const first = await start(startPostgres, dataDir);
  await expect(query(first.url.replace(/:\w+@/, ':guess@'), 'SELECT 1')).rejects.toThrow('password authentication');
  await query(first.url, "CREATE TABLE kept AS SELECT lower('É') AS letter");

  // A busy backend does not notice that its parent has died, and would keep the next Postgres from starting.
  const busy = query(first.url, 'DO $$ BEGIN LOOP END LOOP; END $$').catch((error) => error);
  const active = "SELECT 1 FROM pg_stat_activity WHERE query LIKE 'DO%'";
  await until('the query', async () => (await query(first.url, active)).length);
  await kill(first);

  const second = await start(startPostgres, dataDir);
  expect(second.url).toBe(first.url);
  expect(await query(second.url, 'SELECT letter FROM kept')).toEqual([{ letter: 'é' }]);
  expect((await busy).message).toMatch(/terminated|ECONNRESET/);
});

it('runs Postgres below a 0700 folder without opening that folder', async () => {
  const home = scratchFolder(0o700);
  const dataDir = join(home, 'data');
  const postgres = await start(startPostgres, dataDir);
  const [{ data_directory: cluster }] = await query(postgres.url, 'SHOW data_directory');
  expect(realpathSync(join(dataDir, 'postgres/data'))).toBe(cluster);
  expect(cluster.startsWith(isRoot() ? '/var/lib/launchgate/' : home)).toBe(true);
  expect(statSync(cluster).uid).not.toBe(0);
  expect(statSync(home).mode & 0o777).toBe(0o700);

  await postgres.stop();
  await removeDataDir(dataDir);
  expect(existsSync(cluster)).toBe(false);
});

it('asks for the version of Postgres that made the data folder', async () => {
  const dataDir = scratchFolder();
  mkdirSync(join(dataDir, 'postgres/data'), { recursive: true });
  writeFileSync(join(dataDir, 'postgres/data/PG_VERSION'), '99\n');
  await expect(startPostgres(dataDir)).rejects.toThrow(/^PostgreSQL 99 .* is not installed.*postgresql[=@-]99/s);
});

it("keeps Temporal's workflows, search attributes and address through kill -9", async () => {
  const dataDir = scratchFolder();
  const program = await need(temporalRequirement);
  const first = await start(startTemporal, dataDir);
  const workflow = (...args) =>
    execFileSync(program, ['workflow', ...args, '--address', first.address], { encoding: 'utf8' });
  const attributes = ['PlanId', 'Tenant', 'Capsule'].map((name) => `--search-attribute=Launchgate${name}="a"`);
  workflow('start', '--type=any', '--task-queue=unserved', '--workflow-id=kept', ...attributes);
  expect(await (await fetch(first.uiUrl)).text()).toMatch(/<html/);
  await kill(first);

  const second = await start(startTemporal, dataDir);
  expect(second.address).toBe(first.address);
  expect(await until('the listing', () => workflow('list', '--query=LaunchgateTenant="a"'))).toMatch(/Running +kept/);
  await second.stop();
  expect(await second.isRunning()).toBe(false);
});
