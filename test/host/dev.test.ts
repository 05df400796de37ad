import { once } from 'node:events';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { freePort } from '../../src/platform/host/ports.js';
import { identify } from '../../src/platform/host/processes.js';
import { cacheDir } from '../../src/platform/host/requirement.js';
import { atEnd, launch, ordinaryUser, projectRoot, scratchFolder, until } from './scratch.js';

const { PATH, HOME } = process.env;
const ourEnv = { PATH, HOME, LAUNCHGATE_CACHE_DIR: cacheDir() };

function launchDev({ dataDir, port, args = [], root = projectRoot, node = process.execPath, ...options }) {
  const words = [join(root, 'bin/launchgate.js'), 'dev', '--data-dir', dataDir, '--port', String(port), ...args];
  return launch(node, words, { env: ourEnv, ...options });
}

const readInfo = (dataDir) => JSON.parse(readFileSync(join(dataDir, 'dev.json'), 'utf8'));
const isReady = async (port) => (await fetch(`http://127.0.0.1:${port}/readyz`).catch(() => undefined))?.ok;
const living = async (pids) => (await Promise.all(Object.values(pids).map(identify))).filter(Boolean);

async function startDev(options) {
  const run = launchDev(options);
  await run.prints(/Launchgate is ready/);
  return { run, info: readInfo(options.dataDir) };
}

describe('on one data folder, as an ordinary user', () => {
  let options;
  let dev;
  beforeAll(async () => {
    const user = await ordinaryUser();
    const env = { ...ourEnv, ...user.env };
    options = { ...user, env, dataDir: join(user.cwd, 'data'), port: await freePort() };
    dev = await startDev(options);
  });

  it('serves the API with a generated key, and says privately where everything is', async () => {
    const { admin_key } = JSON.parse(readFileSync(join(options.dataDir, 'keys.json'), 'utf8'));
    const plans = await fetch(`${dev.info.api_url}/v1/projects`, { headers: { authorization: `Bearer ${admin_key}` } });
    expect(await plans.json()).toMatchObject({ items: [] });
    expect(statSync(join(options.dataDir, 'dev.json')).mode & 0o777).toBe(0o600);
    expect(await living(dev.info.pids)).toHaveLength(2);
    await dev.run.prints(/Admin key .*keys\.json/);
    expect(dev.run.output).toContain(dev.info.temporal_ui_url);
    expect(dev.run.output).not.toContain(admin_key);
  });

  it('refuses a second dev there, and leaves the first as it was', async () => {
    const second = launchDev({ ...options, port: await freePort() });
    expect(await second.exitCode).toBe(1);
    expect(second.output).toContain(`already running on ${options.dataDir}, as process ${dev.run.pid}`);
    expect([readInfo(options.dataDir), await isReady(options.port)]).toEqual([dev.info, true]);
  });

  it('starts no server of its own where the environment names one, and stops none', async () => {
    const dataDir = scratchFolder();
    const env = { ...ourEnv, DATABASE_URL: dev.info.database_url, TEMPORAL_ADDRESS: dev.info.temporal_address };
    const guest = await startDev({ dataDir, port: await freePort(), env, args: ['--no-worker'] });
    expect([guest.info.database_url, guest.info.pids]).toEqual([dev.info.database_url, {}]);
    expect(await guest.run.stop('SIGINT')).toBe(0);
    expect(await living(dev.info.pids)).toHaveLength(2);
  });

  it('starts a killed Postgres again', async () => {
    process.kill(dev.info.pids.postgres, 'SIGKILL');
    await until('a new pid', () => readInfo(options.dataDir).pids.postgres !== dev.info.pids.postgres);
    await until('readiness', () => isReady(options.port));
    dev.info = readInfo(options.dataDir);
    expect(await living(dev.info.pids)).toHaveLength(2);
  });

  it('comes back after kill -9 of itself and Temporal, and adopts Postgres', async () => {
    const before = dev.info;
    await dev.run.stop('SIGKILL');
    process.kill(before.pids.temporal, 'SIGKILL');
    dev = await startDev(options);
    expect(dev.info).toMatchObject({ temporal_address: before.temporal_address, database_url: before.database_url });
    expect([dev.info.pids.postgres, await isReady(options.port)]).toEqual([before.pids.postgres, true]);
  });

  it('stops everything on SIGTERM, what it adopted too', async () => {
    expect(await dev.run.stop()).toBe(0);
    expect([await living(dev.info.pids), existsSync(join(options.dataDir, 'dev.json'))]).toEqual([[], false]);
  });
});

describe('before it starts any server', () => {
  async function refusal(options) {
    const dataDir = join(scratchFolder(), 'data');
    const run = launchDev({ dataDir, port: await freePort(), ...options });
    expect([await run.exitCode, existsSync(join(dataDir, 'postgres'))]).toEqual([1, false]);
    return run.output;
  }

  it('refuses a port that is taken', async () => {
    const port = await freePort();
    const squatter = createServer().listen(port, '127.0.0.1');
    await once(squatter, 'listening');
    atEnd(() => squatter.close());
    expect(await refusal({ port })).toMatch(new RegExp(`127.0.0.1:${port}.*--port`));
  });

  it('refuses a bad configuration', async () => {
    const file = join(scratchFolder(), 'launchgate.yaml');
    writeFileSync(file, 'capsules: 7\n');
    expect(await refusal({ args: ['--config', file] })).toMatch(/launchgate\.yaml.*capsules/s);
  });

  it('gives the command for what it cannot install', async () => {
    const env = { PATH: '', HOME: scratchFolder(), LAUNCHGATE_CACHE_DIR: scratchFolder() };
    expect(await refusal({ env })).toMatch(/Temporal is not installed.*brew install temporal/s);
  });
});

it('runs the demo below a 0700 folder to a live site, and leaves nothing running', async () => {
  const dataDir = join(scratchFolder(0o700), 'data');
  const args = [join(projectRoot, 'scripts/demo/main.js'), '--data-dir', dataDir, '--port', String(await freePort())];
  const demo = launch(process.execPath, args, { env: ourEnv });
  await demo.prints(/Visit the site/);
  const { pids } = readInfo(dataDir);
  expect(await demo.exitCode).toBe(0);
  expect(demo.output).toMatch(/The home page shows Fall Promo.*Password +\S{12,}.*The run +http/s);
  await expect(fetch(/Site +(\S+)/.exec(demo.output)[1])).rejects.toThrow('fetch failed');
  expect(await living(pids)).toEqual([]);
});
