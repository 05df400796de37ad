import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { ProtocolError } from '@modelcontextprotocol/server';
import { PACKAGE_ROOT } from '../../../src/platform/package-root.js';
import { PEER } from '../../support/mcp-peer.js';
import { node, startEverything } from '../../support/real-servers.js';
import { scratchFolder } from '../../support/servers.js';
import { atEnd, until } from '../scratch.js';
import { deferred, registryOf, startPeer } from './reach.js';

const [OLD, NEW] = ['2025-11-25', '2026-07-28'];
const accept = (content) => async () => ({ action: 'accept', content });
const echoing = async ({ message }) => ({ action: 'accept', content: { word: message } });
const never = () => new Promise(() => {});

async function everything(transport) {
  const server = await startEverything(transport);
  atEnd(server.stop);
  return server;
}

describe('each transport, in each generation', () => {
  const settingsOf = async (transport, generation) =>
    transport === 'stdio'
      ? node(PEER, generation)
      : { url: (await startPeer({ generation }))[transport === 'http' ? 'http' : 'ws'] };

  it.concurrent.each([
    ['stdio', 'old', OLD],
    ['stdio', 'new', NEW],
    ['websocket', 'old', OLD],
    ['websocket', 'new', NEW],
    ['http', 'new', NEW],
    ['http', 'both', NEW],
  ])('%s to a server of the %s: results, progress and input', async (transport, generation, protocol_version) => {
    const { connect, view } = registryOf(await settingsOf(transport, generation));
    const call = await connect();
    expect(await view()).toMatchObject({ status: 'available', transport, protocol_version, last_error: null });
    expect(await call('dotted.and-dashed', { a: 1 })).toMatchObject({ kind: 'result', payload: { a: 1 } });

    const notices = [];
    await call('work', {}, { onProgress: (notice) => notices.push(notice) });
    expect(notices).toEqual([{ progress: 1, total: 2, message: 'half' }]);

    const asked = await call('ask', { message: 'Which?' }, { onInput: echoing });
    expect(asked.payload).toEqual({ action: 'accept', content: { word: 'Which?' } });
    const declined = await call('ask', { message: 'Anyone?' });
    expect(declined.payload).toEqual({ action: 'decline' });
    expect([asked.lacksInput, declined.lacksInput]).toEqual([undefined, expect.stringContaining('got none')]);
  });

  it.concurrent.each([
    ['http', OLD],
    ['ws', NEW],
  ])('speaks what "protocol" says, over %s', async (scheme, protocol) => {
    const { view } = registryOf({ url: (await startPeer())[scheme], protocol });
    expect((await view()).protocol_version).toBe(protocol);
  });

  it.concurrent('falls back to the handshake where a server fails on the probe', async () => {
    const peer = await startPeer();
    peer.refuse = ({ headers }) => headers['mcp-method'] === 'server/discover' && 500;
    expect(await registryOf({ url: peer.http }).view()).toMatchObject({ status: 'available', protocol_version: OLD });
  });

  it.concurrent('finds an old SSE server by its type or by falling back, and knows when its stream ends', async () => {
    const server = await everything('sse');
    const [told, untold] = [registryOf({ url: server.url, type: 'sse' }), registryOf({ url: server.url })];
    for (const { view } of [told, untold])
      expect(await view()).toMatchObject({ status: 'available', transport: 'sse' });

    const call = await untold.connect();
    const onProgress = () => void server.stop();
    expect(await call('trigger-long-running-operation', { duration: 60, steps: 600 }, { onProgress })).toMatchObject({
      kind: 'lost',
    });
    expect(await call('echo', { message: 'x' })).toMatchObject({ kind: 'unsent' });
  });
});

describe('"never sent" and "no answer"', () => {
  it.concurrent.each(['http', 'ws'])(
    'over %s, a call that the tool saw is lost, and the next unsent',
    async (scheme) => {
      const peer = await startPeer();
      const call = await registryOf({ url: peer[scheme] }).connect();
      peer.onCall = () => (void peer.stop(), never());
      expect(await call('echo')).toMatchObject({ kind: 'lost', hasEnded: false });
      expect(await call('echo')).toMatchObject({ kind: 'unsent' });
      expect(peer.calls).toHaveLength(1);
    },
  );

  it.concurrent('over http, a call to a port that has closed is unsent', async () => {
    const peer = await startPeer();
    const call = await registryOf({ url: peer.http }).connect();
    await peer.stop();
    expect(await call('echo')).toMatchObject({ kind: 'unsent', why: expect.stringContaining('ECONNREFUSED') });
  });

  it.concurrent.each([
    [401, 'unsent'],
    [403, 'unsent'],
    [404, 'unsent'],
    [429, 'unsent'],
    [400, 'lost'],
    [500, 'lost'],
    [502, 'lost'],
    [503, 'lost'],
  ])('HTTP %d is %s', async (status, kind) => {
    const peer = await startPeer();
    const call = await registryOf({ url: peer.http }).connect();
    peer.refuse = () => status;
    expect(await call('echo')).toMatchObject({
      kind,
      why: expect.stringContaining(`HTTP ${status}`),
      ...(kind === 'unsent' && { retryAfterMs: 7000 }),
    });
  });

  it.concurrent.each([
    [-32001, 'Request timed out', 'lost'],
    [-32000, 'Connection closed', 'lost'],
    [-32000, 'No such invoice', 'error'],
  ])('the error %d "%s", as a bridge passes it on, is %s', async (code, message, kind) => {
    const peer = await startPeer();
    const call = await registryOf({ url: peer.ws }).connect();
    peer.onCall = () => Promise.reject(new ProtocolError(code, message));
    expect([(await call('echo')).kind, peer.calls.length]).toEqual([kind, 1]);
  });

  it.concurrent('a call that was turned away after its tool had asked for input is lost', async () => {
    const peer = await startPeer();
    const call = await registryOf({ url: peer.http }).connect();
    const onInput = () => ((peer.refuse = () => 429), accept({})());
    expect(await call('ask', { message: 'Sure?' }, { onInput })).toMatchObject({ kind: 'lost' });
  });

  it.concurrent.each(['old', 'new'])(
    'a wait for input ends with its call, in the %s generation',
    async (generation) => {
      const call = await registryOf({ url: (await startPeer({ generation })).ws }).connect();
      const [abandon, withdrawn] = [new AbortController(), deferred()];
      const onInput = (_, signal) => (signal.addEventListener('abort', withdrawn.resolve), abandon.abort(), never());
      expect(await call('ask', { message: 'Sure?' }, { onInput, signal: abandon.signal })).toMatchObject({
        kind: 'lost',
      });
      await withdrawn.promise;
    },
  );
});

describe('a request for input that names no call', () => {
  it.concurrent('goes to the call on whose stream it came, over Streamable HTTP', async () => {
    const call = await registryOf({ url: (await everything('streamableHttp')).url }).connect();
    const names = ['Ana', 'Ben', 'Cy'];
    const allAsked = deferred();
    let asked = 0;
    const outcomes = await Promise.all(
      names.map((name) => {
        const onInput = async () => {
          if (++asked === names.length) allAsked.resolve();
          await allAsked.promise;
          return { action: 'accept', content: { name } };
        };
        return call('trigger-elicitation-request', {}, { onInput });
      }),
    );
    expect(outcomes.map(({ payload }) => /Name: (\w+)/.exec(payload.text)[1])).toEqual(names);
  });

  it.concurrent('goes to the one call that is left once the others have their answers', async () => {
    const peer = await startPeer({ generation: 'old' });
    const call = await registryOf({ url: peer.ws }).connect();
    const held = call('hold', {}, { onInput: accept({ word: 'wrong' }) });
    const asking = call('ask', { message: 'mine' }, { onInput: echoing });
    await until('both calls', () => peer.calls.length === 2);
    await call('release');
    expect([(await held).kind, (await asking).payload.content]).toEqual(['result', { word: 'mine' }]);
  });

  it.concurrent('is declined where two calls could have made it', async () => {
    const call = await registryOf({ url: (await startPeer({ generation: 'old' })).ws }).connect();
    const asked = [];
    const onInput = (request) => (asked.push(request), echoing(request));
    const outcomes = await Promise.all(['a', 'b'].map((message) => call('ask', { message }, { onInput })));
    expect([asked, ...outcomes.map(({ payload }) => payload)]).toEqual([
      [],
      { action: 'decline' },
      { action: 'decline' },
    ]);
    for (const { lacksInput } of outcomes) expect(lacksInput).toContain('did not say for which');
  });
});

it.concurrent.each([false, true])('a stdio server that has exited, with forwards: %s', async (forwards) => {
  const folder = scratchFolder();
  atEnd(() => rm(folder, { recursive: true }));
  const call = await registryOf({
    ...node(join(PACKAGE_ROOT, 'test/support/widget-server.js'), folder),
    forwards,
  }).connect();
  expect(await call('make', { name: 'a', script: ['crash'] })).toMatchObject({ kind: 'lost', hasEnded: !forwards });
});
