import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { answerOf, Launchgate, Refused, Unreachable } from '../../src/client/index.js';
import { PACKAGE_ROOT } from '../../src/platform/package-root.js';
import { inline, step, unique } from '../support/plans.js';
import { useSystem } from '../support/system.js';

const system = useSystem();
const sockets = new Set();
let answersToLose = 0;
/** Passes every request on, and can lose answers. */
const network = createServer((socket) => {
  const onward = connect(Number(new URL(system.api.url).port), '127.0.0.1');
  sockets.add(socket);
  socket.pipe(onward);
  onward.on('data', (chunk) => (answersToLose-- > 0 ? socket.destroy() : socket.write(chunk)));
  for (const end of [socket, onward])
    end.on('error', () => {}).on('close', () => [socket, onward].map((each) => each.destroy()));
});
const cutAll = () => sockets.forEach((socket) => socket.destroy());

let launchgate;
beforeAll(async () => {
  await once(network.listen(0, '127.0.0.1'), 'listening');
  launchgate = new Launchgate({ url: `http://127.0.0.1:${network.address().port}/`, key: `${system.api.key}\n` });
});
afterAll(() => void (cutAll(), network.close()));

it('has the types of the API as it is', () => {
  const { stderr, status } = spawnSync(process.execPath, ['scripts/generate-client.js', '--check'], {
    cwd: PACKAGE_ROOT,
    encoding: 'utf8',
  });
  expect([stderr, status]).toEqual(['', 0]);
});

it('follows events across a cut connection with no gap and no repeat', async () => {
  const plan = await system.api.analyze(inline(step('a', 'make')));
  const seen = [];
  for await (const event of launchgate.events(plan.plan_id)) {
    seen.push(event);
    if (event.seq === plan.event_seq) {
      cutAll();
      await system.api.run(plan);
    }
    if (event.type === 'run.finished') break;
  }
  expect(seen).toEqual(await system.api.events(plan));
});

it('sends a request again after a lost answer only where that is safe', async () => {
  const [keyed, bare] = [unique('keyed'), unique('bare')];
  answersToLose = 1;
  await launchgate.analyze({ prompt: keyed, ...inline(step('a', 'make')) }, { idempotencyKey: keyed });
  answersToLose = 1;
  await expect(launchgate.analyze({ prompt: bare, ...inline(step('a', 'make')) })).rejects.toThrow(Unreachable);
  answersToLose = 1;
  for (const q of [keyed, bare]) expect((await launchgate.plans({ q })).items).toHaveLength(1);
});

it('throws a refusal with its code, also from a stream', async () => {
  await expect(launchgate.analyze({ prompt: ' ' })).rejects.toMatchObject({
    code: 'invalid_request',
    errors: [{ field: 'prompt' }],
  });
  await expect(launchgate.events(crypto.randomUUID()).next()).rejects.toThrow(Refused);
});

it('can give up roles, and never gains one', async () => {
  const me = ({ url, key }, role) => answerOf(new Launchgate({ url, key, role }).http.GET('/v1/me'));
  expect(await me(system.api, 'requester')).toMatchObject({ subject: 'admin', roles: ['requester'] });
  await expect(me(await system.api.as('ana', ['requester']), 'admin')).rejects.toMatchObject({ code: 'forbidden' });
});
