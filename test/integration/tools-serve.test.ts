import { join } from 'node:path';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { freePort } from '../../src/platform/host/ports.js';
import { BIN } from '../../src/platform/package-root.js';
import { registryOf } from '../host/registry/reach.js';
import { atEnd, launch, scratchFolder, until } from '../host/scratch.js';
import { node } from '../support/real-servers.js';
import { query, withDatabaseName } from '../support/servers.js';

const TOKEN = 'the-token-of-the-tools';
const folder = scratchFolder();
const serve = (...args) => [BIN, 'tools', 'serve', ...args, '--data-dir', join(folder, 'data')];
let env;

beforeAll(async () => {
  const { postgres, temporal } = JSON.parse(process.env.LAUNCHGATE_TEST_SERVERS);
  await query(postgres, 'CREATE DATABASE tools_serve TEMPLATE migrated');
  const DATABASE_URL = withDatabaseName(postgres, 'tools_serve');
  env = { DATABASE_URL, TEMPORAL_ADDRESS: temporal, LAUNCHGATE_SECRET_KEY: 'a-secret-key-for-tests' };
});
const tenantOf = async (text) =>
  (await query(env.DATABASE_URL, 'SELECT tenant FROM memories WHERE text = $1', [text]))[0].tenant;
const as = (tenant) => ({ meta: { 'launchgate/tenant': tenant } });

describe('a built-in server by itself', () => {
  it.concurrent('over stdio works for the tenant that it was given, whatever a call says', async () => {
    const call = await registryOf({ ...node(...serve('memory', '--tenant', 'acme')), env }).connect();
    expect((await call('write', { text: 'over stdio' }, as('other'))).kind).toBe('result');
    expect(await tenantOf('over stdio')).toBe('acme');
  });

  it.concurrent('over HTTP serves both generations, to those who have its token and are no web page', async () => {
    const port = await freePort();
    const url = `http://127.0.0.1:${port}/mcp`;
    const server = launch(process.execPath, serve('memory', '--port', String(port)), {
      env: { ...env, LAUNCHGATE_TOOLS_TOKEN: TOKEN },
    });
    atEnd(() => server.stop());
    await until('the server', () => server.output.includes('tools ready'));

    const headers = { authorization: `Bearer ${TOKEN}` };
    const [older, newer] = await Promise.all(
      ['2025-11-25', '2026-07-28'].map((protocol) => registryOf({ url, headers, protocol }).connect()),
    );
    await Promise.all([older('write', { text: 'old' }), newer('write', { text: 'new' }, as('acme'))]);
    expect([await tenantOf('old'), await tenantOf('new')]).toEqual(['default', 'acme']);

    const refused = [{}, { authorization: 'Bearer wrong' }, { ...headers, origin: url }];
    const replies = await Promise.all(refused.map((each) => fetch(url, { method: 'POST', headers: each })));
    expect(replies.map(({ status }) => status)).toEqual([401, 401, 403]);
    expect(await server.stop()).toBe(0);
  });

  it.concurrent.each([
    [['memory', '--port', '3999'], 'Set LAUNCHGATE_TOOLS_TOKEN'],
    [['memroy'], 'did you mean "memory"?'],
  ])('does not start with %j', async (args, message) => {
    const run = launch(process.execPath, serve(...args), { env: {}, cwd: folder });
    expect([await run.exitCode, run.output]).toEqual([1, expect.stringContaining(message)]);
  });
});
