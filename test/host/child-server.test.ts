import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { beforeAll, expect, it } from '@jest/globals';
import { startServer } from '../../src/platform/host/child-server.js';
import { identify } from '../../src/platform/host/processes.js';
import { stopOurServers } from '../../src/platform/host/stop-server.js';
import { atEnd, launch, launchScript, reachable, scratchFolder, until } from './scratch.js';

/** Its child leaves the process group, as those of Postgres do. */
const WEB_SERVER = `
  const child = require('node:child_process').spawn('sleep', ['600'], { detached: true, stdio: 'inherit' });
  const facts = JSON.stringify({ uid: process.getuid(), child: child.pid, env: process.env });
  require('node:http').createServer((_, reply) => reply.end(facts)).listen(process.argv[1], '127.0.0.1');`;

let node;
beforeAll(async () => {
  node = await reachable(process.execPath);
});

const spec = (dataDir, program, code) => ({
  name: 'web',
  dataDir,
  ports: { http: 'any' },
  command: ({ http }) => ({ program, args: ['--eval', code, String(http)] }),
  isReady: async ({ http }, signal) => (await fetch(`http://127.0.0.1:${http}`, { signal })).ok,
});

async function start(dataDir, code = WEB_SERVER, more = {}) {
  const server = await startServer({ ...spec(dataDir, node, code), ...more });
  atEnd(() => server.stop());
  return server;
}

async function startElsewhere(dataDir) {
  const launcher = launchScript(`
    const { startServer } = await host('child-server');
    console.log('pid', (await startServer((${spec})(...${JSON.stringify([dataDir, node, WEB_SERVER])}))).pid);
    setInterval(() => {}, 1000);`);
  return { launcher, pid: Number((await launcher.prints(/pid (\d+)\n/))[1]) };
}

const factsOf = async ({ ports }) => (await fetch(`http://127.0.0.1:${ports.http}`)).json();

it('runs a server that is not root and has none of our environment, and stops its whole tree', async () => {
  process.env.A_SECRET = 'not for servers';
  const server = await start(scratchFolder());
  const { uid, child, env } = await factsOf(server);
  expect(uid).not.toBe(0);
  expect(env).not.toHaveProperty('A_SECRET');
  await server.stop();
  expect([await identify(server.pid), await identify(child)]).toEqual([undefined, undefined]);
});

it('comes back on its port, and moves only when that is taken', async () => {
  const dataDir = scratchFolder();
  const first = await start(dataDir);
  await first.stop();
  const second = await start(dataDir);
  expect(second.ports).toEqual(first.ports);
  await second.stop();

  const squatter = createServer().listen(first.ports.http, '127.0.0.1');
  await once(squatter, 'listening');
  atEnd(() => squatter.close());
  expect((await start(dataDir)).ports).not.toEqual(first.ports);
});

it("shows this start's log lines when the server ends early", async () => {
  const dataDir = scratchFolder();
  await expect(start(dataDir, 'console.log("old news")')).rejects.toThrow('old news');
  await expect(start(dataDir, 'console.error("no space left")')).rejects.toThrow(
    `web ended before it was ready. The end of ${join(dataDir, 'logs/web.log')}:\n    no space left`,
  );
});

it('kills a server that never gets ready and ignores the request to stop', async () => {
  const dataDir = scratchFolder();
  const deaf = 'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000)';
  await expect(start(dataDir, deaf, { readyTimeoutMs: 500 })).rejects.toThrow('web was not ready after 0.5 s');
  expect(await identify(JSON.parse(readFileSync(join(dataDir, 'run/web.json'), 'utf8')).server.pid)).toBeUndefined();
});

it('names a program that cannot be started', async () => {
  await expect(startServer(spec(scratchFolder(), '/no/such', ''))).rejects.toThrow('Cannot start web from /no/such');
});

it('shares a server while its launcher lives, and takes it over after kill -9', async () => {
  const dataDir = scratchFolder();
  const { launcher, pid } = await startElsewhere(dataDir);
  const shared = await start(dataDir);
  await shared.stop();
  expect([shared.pid, await shared.isRunning()]).toEqual([pid, true]);

  await launcher.stop('SIGKILL');
  const adopted = await start(dataDir);
  expect(adopted.pid).toBe(pid);
  await adopted.stop();
  expect(await identify(pid)).toBeUndefined();
});

it('replaces a leftover that is frozen, or that has other settings', async () => {
  const dataDir = scratchFolder();
  const { launcher, pid } = await startElsewhere(dataDir);
  await launcher.stop('SIGKILL');
  process.kill(pid, 'SIGSTOP');
  const thawed = await start(dataDir);
  expect(await identify(pid)).toBeUndefined();

  const changed = await start(dataDir, `${WEB_SERVER} // changed`);
  await thawed.stop();
  expect([await thawed.isRunning(), await changed.isRunning()]).toEqual([false, true]);
});

it('ends the orphans of a server that was killed', async () => {
  const dataDir = scratchFolder();
  const killed = await start(dataDir);
  const { child } = await factsOf(killed);
  process.kill(killed.pid, 'SIGKILL');
  await until('its end', async () => !(await killed.isRunning()));
  expect(await identify(child)).toBeDefined();
  await start(dataDir);
  expect(await identify(child)).toBeUndefined();
});

it('leaves alone a process that was given the pid of an ended server', async () => {
  const dataDir = scratchFolder();
  await (await start(dataDir)).stop();
  const bystander = launch('sleep', ['600']);
  const file = join(dataDir, 'run/web.json');
  const record = JSON.parse(readFileSync(file, 'utf8'));
  writeFileSync(file, JSON.stringify({ ...record, server: { pid: bystander.pid, started: 'an-earlier-start' } }));
  await (await start(dataDir)).stop();
  expect(await identify(bystander.pid)).toBeDefined();
});

it('stops a server whose data folder was deleted', async () => {
  const dataDir = scratchFolder();
  const server = await start(dataDir);
  rmSync(dataDir, { recursive: true });
  await server.stop();
  expect(await server.isRunning()).toBe(false);
});

it('can stop all that this process launched on a data folder, and nothing that another did', async () => {
  const dataDir = scratchFolder();
  const { launcher } = await startElsewhere(dataDir);
  const theirs = await start(dataDir);
  atEnd(() => launcher.stop());
  const ours = await start(dataDir, WEB_SERVER, { name: 'ours' });
  await stopOurServers(dataDir, 1000);
  expect([await ours.isRunning(), await theirs.isRunning()]).toEqual([false, true]);
});
