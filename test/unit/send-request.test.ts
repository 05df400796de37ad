import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { freePort } from '../../src/platform/host/ports.js';
import { AnswerLost, AnswerUnusable, NeverSent } from '../../tools/call-failures.js';
import { sendRequest } from '../../tools/send-request.js';
import { startScriptedApi } from '../support/scripted-api.js';
import { until } from '../support/until.js';

let api;
let elsewhere;
beforeAll(async () => ([api, elsewhere] = await Promise.all([startScriptedApi(), startScriptedApi()])));
afterAll(() => Promise.all([api.stop(), elsewhere.stop()]));

const send = (method, path, more = {}) =>
  sendRequest({ method, url: api.url + path, signal: new AbortController().signal, ...more });

it.each([
  ['reset', AnswerLost],
  ['cut', AnswerLost],
  [502, AnswerLost],
  [503, AnswerLost],
  [504, AnswerLost],
  [429, NeverSent],
  ['huge', AnswerUnusable],
])('sends once, and says what became of a request that meets %s', async (reply, kind) => {
  api.script(`/${reply}`, reply);
  const error = await send('POST', `/${reply}?token=hidden`).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(kind);
  expect(error.message).not.toContain('hidden');
  expect(api.requestsTo(`/${reply}`)).toHaveLength(1);
});

it('passes on how long a busy server asks to wait', async () => {
  api.script('/busy', [503, { 'retry-after': '7' }]);
  await expect(send('POST', '/busy')).rejects.toMatchObject({ retryAfterMs: 7000 });
});

it('knows that nothing was sent where the connection or its TLS fails', async () => {
  await expect(send('POST', '', { url: `http://127.0.0.1:${await freePort()}` })).rejects.toBeInstanceOf(NeverSent);
  await expect(send('POST', '', { url: api.url.replace('http', 'https') })).rejects.toBeInstanceOf(NeverSent);
});

it('counts a request that is given up on as lost', async () => {
  api.script('/hang', 'hang');
  const waiting = new AbortController();
  const sent = send('POST', '/hang', { signal: waiting.signal });
  await until('the request', () => api.requestsTo('/hang').length > 0);
  waiting.abort();
  await expect(sent).rejects.toBeInstanceOf(AnswerLost);
});

it('follows the redirect of a read within its origin, and no other', async () => {
  api.script('/moved', [301, { location: '/here' }], [307, { location: '/here' }]);
  api.script('/away', [302, { location: `${elsewhere.url}/there` }]);
  api.script('/loop', ...Array(20).fill([302, { location: '/loop' }]));
  const answers = [
    await send('GET', '/moved'),
    await send('POST', '/moved'),
    await send('GET', '/away'),
    await send('GET', '/loop'),
  ];
  expect(answers.map(({ status }) => status)).toEqual([200, 307, 302, 302]);
  expect([api.requestsTo('/here').length, api.requestsTo('/loop').length, elsewhere.requests]).toEqual([1, 6, []]);
});
