import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, jest } from '@jest/globals';
import { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { PEER } from '../../support/mcp-peer.js';
import { node } from '../../support/real-servers.js';
import { until } from '../scratch.js';
import { deferred, registryOf, startPeer } from './reach.js';

/** Moves the registry's clock by hand. */
function stopClock() {
  let now = performance.now();
  jest.spyOn(performance, 'now').mockImplementation(() => now);
  return (ms) => (now += ms);
}
afterEach(() => void jest.restoreAllMocks());

describe('a server that is down', () => {
  it('is tried again after pauses that double, or soon for a fresh look, and keeps its last error', async () => {
    const peer = await startPeer();
    peer.refuse = () => 403;
    const { reach, view } = registryOf({ url: peer.http });
    const pass = stopClock();
    const triesAfter = async (ms, since = 0) => {
      pass(ms);
      await Promise.all([reach(since), reach(since)]);
      return peer.shown.length;
    };
    const tries = [];
    for (const ms of [0, 490, 20, 990, 20, 1990]) tries.push(await triesAfter(ms));
    expect(tries).toEqual([1, 1, 2, 2, 3, 3]);
    expect(await triesAfter(1, performance.now())).toBe(4);

    peer.refuse = () => undefined;
    pass(15_001);
    expect(await view()).toMatchObject({
      status: 'available',
      reason: null,
      latency_ms: 0,
      last_seen_at: expect.any(String),
      last_error: { message: 'it answered HTTP 403; check what its credentials allow' },
    });
  });

  it('is waited for once while it hangs, not by each request, and is used as soon as it answers', async () => {
    const [peer, wakes] = [await startPeer(), deferred()];
    peer.refuse = () => wakes.promise;
    const { view } = registryOf({ url: peer.http });
    const pass = stopClock();
    expect((await view(1)).reason).toContain('has not answered yet');
    pass(3_600_000);
    expect((await view(3_600_000)).reason).toContain('has not answered yet');
    wakes.resolve();
    await until('an answer', async () => (await view(1)).status === 'available');
  });

  it('is available to the first request after it has recovered from a try that timed out', async () => {
    const [peer, givesUp] = [await startPeer(), deferred()];
    peer.refuse = () => givesUp.promise;
    const { reach, view } = registryOf({ url: peer.http });
    const pass = stopClock();
    const slow = reach();
    pass(60_000);
    givesUp.resolve(403);
    expect((await slow).status).toBe('unavailable');
    peer.refuse = () => undefined;
    pass(1000);
    expect((await view(20_000)).status).toBe('available');
  });

  it.each([
    [{ command: 'no-such-program' }, 'the program "no-such-program" was not found; install it'],
    [{ command: 'npx -y server' }, 'put its arguments in "args"'],
    [{ ...node(PEER), cwd: 'absent' }, 'absent, does not exist'],
    [{ ...node(PEER), envFile: 'absent.env' }, 'the file absent.env is missing'],
    [node('-e', 'console.error("no licence"); process.exit(3)'), 'it said: no licence'],
    [{ url: 'tracker.invalid/mcp' }, 'must start with http://, https://, ws:// or wss://'],
    [{}, 'give it a "command" or a "url"'],
  ])('says what is wrong with %j', async (settings, reason) => {
    expect((await registryOf(settings).view()).reason).toContain(reason);
  });

  it.each([
    ['http', 404, 'it answered HTTP 404'],
    ['http', 200, 'Unexpected content type'],
    ['http', 502, 'it answered HTTP 502'],
    ['ws', 401, 'it answered HTTP 401; check its credentials'],
  ])('says so over %s, when all that it gets is %d', async (scheme, status, reason) => {
    const peer = await startPeer();
    peer.refuse = () => status;
    expect((await registryOf({ url: peer[scheme] }).view()).reason).toContain(reason);
  });
});

describe('a stdio server', () => {
  const ENDLESS = `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
    const { id, method, params } = JSON.parse(line);
    const result = method === 'initialize'
      ? { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'x', version: '1' } }
      : { tools: [params?.cursor ? 'b' : 'a', 'c'].map((name) => ({ name, inputSchema: { type: 'object' } })), nextCursor: 'same' };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
  })`;

  it('that gives the same cursor for ever is listed, with no duplicates', async () => {
    expect([...(await registryOf(node('-e', ENDLESS)).reach()).tools.keys()]).toEqual(['a', 'c', 'b']);
  });

  it('offers only what "allow" names and "disabledTools" does not', async () => {
    const { reach } = registryOf({ ...node('-e', ENDLESS), allow: ['a', 'b*'], disabledTools: ['a'] });
    expect([...(await reach()).tools.keys()]).toEqual(['b']);
  });

  it('started through a shell ends with its whole process tree', async () => {
    const script = 'trap "" TERM; sleep 600 & echo $! > pid; "$0" -e "$1"; wait';
    const { registry, reach, folder } = registryOf({ command: 'sh', args: ['-c', script, process.execPath, ENDLESS] });
    expect((await reach()).status).toBe('available');
    const pid = Number(readFileSync(join(folder, 'pid'), 'utf8'));
    expect(isRunning(pid)).toBe(true);
    await registry.stop();
    await until('the grandchild to end', () => !isRunning(pid));
  });
});

describe('a built-in server', () => {
  const builtIn = [
    {
      name: 'vault',
      settings: z.strictObject({ address: z.string(), key: z.string() }),
      credentials: ['key'],
      unattended: ['*'],
      keepsHostState: true,
      createServer(settings) {
        const server = new McpServer({ name: 'vault', version: '1' });
        for (const name of ['show', 'open'])
          server.registerTool(name, {}, () => ({ content: [], structuredContent: settings }));
        return server;
      },
    },
  ];
  const vault = (settings, more = {}) =>
    registryOf({ built_in: 'vault', settings, ...more }, { builtIn, env: { KEY: 'the-real-key' } });

  it('gets its settings filled in, and its credentials masked', async () => {
    const call = await vault({ address: 'vault.internal', key: '${KEY}' }).connect();
    expect((await call('show')).payload).toEqual({ address: 'vault.internal', key: '[secret]' });
  });

  it('is pinned by its settings, but not by its credentials', async () => {
    const hashOf = async (address, key) => (await vault({ address, key }).reach()).tools.get('show').hash;
    expect(await hashOf('a', 'one')).toBe(await hashOf('a', 'two'));
    expect(await hashOf('a', 'one')).not.toBe(await hashOf('b', 'one'));
  });

  it('is unattended where it says so and the operator does not object, and exists only where it has settings', async () => {
    const { reach, registry } = vault({ address: 'a', key: 'k' }, { tools: { open: { unattended: false } } });
    const tools = [...(await reach()).tools.values()];
    expect(tools.map(({ name, unattended }) => [name, unattended])).toEqual([
      ['it.show', true],
      ['it.open', false],
    ]);
    expect(registry.serversOf('default')).toEqual(['it']);
  });

  it.each([
    [{ address: 'a' }, 'unavailable', 'settings.key: is missing'],
    [{ address: 'a', key: '${ABSENT}' }, 'missing_credentials', 'ABSENT is not set'],
  ])('says what is wrong with %j', async (settings, status, reason) => {
    expect(await vault(settings).reach()).toEqual({ status, reason: expect.stringContaining(reason) });
  });

  it('that does not exist stops the start', () => {
    expect(() => vault({}, { built_in: 'valut' })).toThrow('no built-in server "valut"; did you mean "vault"?');
  });
});

/** A zombie has ended, and only waits for a parent that a container may lack. */
function isRunning(pid) {
  return /^[^Z\n]/.test(spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout.trim());
}
