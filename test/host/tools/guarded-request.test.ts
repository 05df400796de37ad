import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, beforeEach, expect, it } from '@jest/globals';
import { AddressRules } from '../../../tools/guards/address-rules.js';
import { guardedRequest } from '../../../tools/guards/guarded-request.js';

const LOOPBACK = { private_ranges: ['127.0.0.1', '::1'] };
let seen;
let port;

const server = createServer((request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://test');
  seen.push([request.headers.host.split(':')[0], pathname, request.headers.authorization]);
  if (pathname === '/go') response.writeHead(302, { location: searchParams.get('to') }).end();
  else if (pathname === '/drip') response.write('a');
  else response.end('x'.repeat(100));
});
beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  ({ port } = server.address());
});
beforeEach(() => void (seen = []));
afterAll(() => {
  server.closeAllConnections();
  server.close();
});

const get = (rules, url, more = {}) =>
  guardedRequest(AddressRules.parse(rules), { method: 'GET', url, signal: new AbortController().signal, ...more });

it.each(['127.0.0.1', 'localhost'])('sends nothing to %s by default', async (host) => {
  await expect(get({}, `http://${host}:${port}/`)).rejects.toThrow(`${host} is a private`);
  expect(seen).toEqual([]);
});

it('follows a redirect to another allowed origin, without the headers', async () => {
  const to = `http://localhost:${port}/page`;
  const answer = await get(LOOPBACK, `http://127.0.0.1:${port}/go?to=${to}`, { headers: { authorization: 'key' } });
  expect([answer.status, answer.url, answer.body.length]).toEqual([200, to, 100]);
  expect(seen).toEqual([
    ['127.0.0.1', '/go', 'key'],
    ['localhost', '/page', undefined],
  ]);
});

it('checks a redirect like the first address', async () => {
  const url = `http://127.0.0.1:${port}/go?to=http://localhost:${port}/page`;
  await expect(get({ ...LOOPBACK, hosts: ['127.0.0.1'] }, url)).rejects.toThrow('localhost is not an allowed host');
  expect(seen).toHaveLength(1);
});

it('is bounded in size and in time', async () => {
  await expect(get(LOOPBACK, `http://127.0.0.1:${port}/`, { mostBytes: 99 })).rejects.toThrow('larger than 99 bytes');
  await expect(get(LOOPBACK, `http://127.0.0.1:${port}/drip`, { timeoutMs: 200 })).rejects.toThrow('no end within');
});
