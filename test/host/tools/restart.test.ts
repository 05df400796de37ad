import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readdir, realpath, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from '@jest/globals';
import { removeDataDir } from '../../../src/platform/host/server-folder.js';
import { setUp } from '../../../src/platform/host/set-up.js';
import { builtInRequirements } from '../../../tools/requirements.js';
import { connect, newDataDir, OWNER, processesWith } from './connect.js';
import { isUp, logIn, navigation, until } from './visitor.js';

let dataDir, folder, first, second;
const workers = [];

async function startWorker() {
  workers.push(await connect(dataDir));
  return workers.at(-1);
}

async function startOtherProcess() {
  const child = fork(new URL('worker-process.mjs', import.meta.url), { env: { ...process.env, DATA_DIR: dataDir } });
  const exited = once(child, 'exit');
  await once(child, 'message');
  const other = {
    send: (tool, args) => child.send({ tool, args }),
    async call(tool, args) {
      other.send(tool, args);
      return (await once(child, 'message'))[0];
    },
    stop() {
      child.kill('SIGKILL');
      return exited;
    },
  };
  workers.push(other);
  return other;
}

beforeAll(async () => {
  await setUp(builtInRequirements, { yes: true });
  dataDir = await newDataDir();
  const worker = await startWorker();
  first = (await worker.call('wordpress.install', { site: 'first', ...OWNER })).url;
  second = (await worker.call('wordpress.install', { site: 'second', ...OWNER })).url;
  await worker.call('wordpress.create_page', { site: 'first', title: 'About' });
  await worker.stop();
  folder = await realpath(join(dataDir, 'wordpress'));
}, 600_000);

afterEach(async () => {
  for (const worker of workers.splice(0)) await worker.stop();
});

afterAll(async () => {
  await (await connect(dataDir)).stop();
  await removeDataDir(dataDir);
  await rm(dirname(dataDir), { recursive: true });
});

it('stops everything, and comes back at the same address', async () => {
  expect(await processesWith(folder)).toEqual([]);
  await startWorker();
  await until(() => isUp(first));
  expect(await navigation(first)).toEqual(['Home', 'About']);
  expect(await logIn(first, OWNER.admin_password)).toBeDefined();
});

it('starts the other sites while the port of one is taken, and that one when it is free', async () => {
  let requests = 0;
  const squatter = createServer((_, response) => response.end(`${++requests}`));
  await once(squatter.listen(Number(new URL(first).port), '127.0.0.1'), 'listening');
  try {
    const worker = await startWorker();
    await until(() => isUp(second));
    await expect(worker.call('qa.check_site', { site: 'first', title: 'x' })).rejects.toThrow(
      'Another program listens',
    );
    expect(worker.logged).toEqual([expect.stringContaining(`Another program listens on ${first}`)]);
    expect(requests).toBe(0);
  } finally {
    squatter.close();
  }
  await until(() => isUp(first));
});

it('shares the sites between two workers', async () => {
  const other = await startOtherProcess();
  await until(() => isUp(first));
  const guest = await startWorker();
  const page = { site: 'first', title: 'Shared' };
  const [theirs, ours] = await Promise.all([
    other.call('wordpress.create_page', page),
    guest.call('wordpress.create_page', page),
  ]);
  expect(theirs).toEqual({ result: ours });

  await guest.call('wordpress.uninstall', { site: 'second' });
  expect(await processesWith(folder)).not.toContainEqual({
    pid: expect.anything(),
    line: expect.stringContaining('-second'),
  });
  await guest.stop();
  expect(await isUp(first)).toBe(true);

  const heir = await startWorker();
  expect(await other.call()).toEqual({});
  await until(() => isUp(first));
  await heir.stop();
  expect(await processesWith(folder)).toEqual([]);
});

it('recovers when a worker is killed half-way through an installation', async () => {
  const other = await startOtherProcess();
  other.send('wordpress.install', { site: 'third', ...OWNER });
  await until(async () =>
    (await processesWith(folder)).some(({ line }) => line.includes('-third/scripts/run-command')),
  );
  await other.stop();

  const worker = await startWorker();
  const { url } = await worker.call('wordpress.install', { site: 'third', ...OWNER });
  expect(await navigation(url)).toEqual(['Home']);
  expect(await logIn(url, OWNER.admin_password)).toBeDefined();
  await worker.call('wordpress.uninstall', { site: 'third' });
  expect(await readdir(folder)).toEqual([expect.stringMatching(/-first$/)]);
  await worker.stop();
  expect(await processesWith(folder)).toEqual([]);
});

it("restarts a site's servers when they are killed, with its pages", async () => {
  const worker = await startWorker();
  await worker.call('wordpress.create_page', { site: 'first', title: 'Latest' });
  const killed = (await processesWith(folder)).map(({ pid }) => pid);
  for (const pid of killed) process.kill(pid, 'SIGKILL');
  await until(async () => !(await processesWith(folder)).some(({ pid }) => killed.includes(pid)));
  await until(() => isUp(first));
  expect(await navigation(first)).toContain('Latest');
});
