import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, expect, it } from '@jest/globals';
import { Webhook } from 'standardwebhooks';
import { freePort } from '../../src/platform/host/ports.js';
import { BIN } from '../../src/platform/package-root.js';
import { Api } from '../support/api.js';
import { inline, step } from '../support/plans.js';
import { useSystem } from '../support/system.js';
import { until } from '../support/until.js';

const [SECRET, NEXT_SECRET, WRONG_SECRET] = [1, 2, 3].map(() => `whsec_${randomBytes(32).toString('base64')}`);

const received = [];
/** The status to answer with; with none, the request is left open. */
let answer = () => 204;
const receiver = createServer(async (request, response) => {
  const body = await text(request);
  const delivery = { path: request.url, headers: request.headers, body, ...JSON.parse(body) };
  received.push(Object.assign(delivery, { status: answer(delivery) }));
  if (delivery.status) response.writeHead(delivery.status, { location: '/elsewhere' }).end();
});

const system = useSystem({
  capsules: { 'routine.yaml': 'steps:\n  - { id: s, tool: widgets.echo }\n' },
  config: async () => {
    await once(receiver.listen(0, '127.0.0.1'), 'listening');
    const url = (path) => `http://127.0.0.1:${receiver.address().port}${path}`;
    const rules = [
      { when: "capsule == 'routine'", then: 'auto_approve' },
      { when: "steps.exists(s, s.tool == 'widgets.drop')", then: 'deny' },
    ];
    const webhooks = {
      all: { url: url('/all'), secret: [SECRET, NEXT_SECRET] },
      ends: { url: url('/ends'), secret: SECRET, events: ['plan.ended'] },
    };
    return { tenants: { default: { policy: { rules }, webhooks } } };
  },
});
afterAll(() => receiver.close().closeAllConnections());

const sentFor = ({ plan_id }, path = '/all') =>
  received.filter((each) => each.data.plan_id === plan_id && each.path === path);
const untilEnded = (plan, path?) =>
  until('its end to be taken', () =>
    sentFor(plan, path).some(({ type, status }) => type === 'plan.ended' && status === 204),
  );
const types = (deliveries) => deliveries.map(({ type }) => type);
const rejected = async (api) => api.do(await api.analyze(inline(step('a', 'make'))), 'reject');

it('tells, signed, that a plan waits for approval, needs attention and has ended', async () => {
  const plan = await system.api.analyze({
    ...inline(step('a', 'make', { script: ['error'] })),
    prompt: 'Private words',
  });
  const { data } = await until('the first webhook', () => sentFor(plan)[0]);
  const before = await system.api.events(plan);
  expect([data.url, plan.url]).toEqual(Array(2).fill(`${system.api.url}/plans/${plan.plan_id}`));
  expect(await (await fetch(data.url)).text()).not.toContain('Private words');
  expect((await system.api.send('GET', `/v1/projects/${plan.plan_id}/approve`)).status).toBe(404);
  expect(await system.api.events(plan)).toEqual(before);

  await system.api.run(plan);
  await system.api.resolve(plan, 'main.a', { action: 'retry' });
  await Promise.all([untilEnded(plan), untilEnded(plan, '/ends')]);
  for (const secret of [SECRET, NEXT_SECRET]) {
    expect(sentFor(plan).map(({ body, headers }) => new Webhook(secret).verify(body, headers))).toMatchObject([
      { type: 'plan.awaiting_approval', data: { tenant: 'default', digest: plan.digest, required: 1 } },
      { type: 'plan.needs_attention', data: { run: 1 } },
      { type: 'plan.ended', data: { status: 'completed' } },
    ]);
  }
  const [{ body, headers }] = sentFor(plan);
  expect(() => new Webhook(WRONG_SECRET).verify(body, headers)).toThrow('No matching signature');
  expect(body).not.toContain('Private words');
  expect(types(sentFor(plan, '/ends'))).toEqual(['plan.ended']);
});

it("calls nobody to approve what policy has decided, and tells nothing of another tenant's plans", async () => {
  const foreign = await rejected(await system.api.as('eve', ['admin'], { tenant: 'other' }));
  const automatic = await system.api.analyze({ capsule: 'routine' });
  const denied = await system.api.do(await system.api.analyze(inline(step('a', 'drop'))), 'cancel');
  await Promise.all([untilEnded(automatic), untilEnded(denied)]);
  expect([automatic, denied, foreign].map((plan) => types(sentFor(plan)))).toEqual([
    ['plan.ended'],
    ['plan.ended'],
    [],
  ]);
});

it('sends the same message again until it is taken, and keeps the later ones behind it', async () => {
  const refusals = [500, 307];
  answer = ({ path, type }) => (path === '/all' && type === 'plan.awaiting_approval' && refusals.shift()) || 204;
  const plan = await rejected(system.api);
  await untilEnded(plan);
  const tries = sentFor(plan).slice(0, -1);
  expect(tries.map(({ status }) => status)).toEqual([500, 307, 204]);
  expect(new Set(tries.map(({ headers, body }) => headers['webhook-id'] + body)).size).toBe(1);
  expect(sentFor(plan, '/elsewhere')).toEqual([]);
});

it('shares the work between two APIs, and loses nothing when one is killed as it sends', async () => {
  const port = await freePort();
  const flags = ['--port', port, '--config', system.path('launchgate.json'), '--data-dir', system.path('data')];
  const { database_url, temporal_address } = system.info;
  const env = { DATABASE_URL: database_url, TEMPORAL_ADDRESS: temporal_address, LAUNCHGATE_ADMIN_KEY: system.api.key };
  const child = spawn(process.execPath, [BIN, 'api', ...flags], {
    env,
    stdio: 'ignore',
  });
  const exited = once(child, 'exit');
  const second = new Api(`http://127.0.0.1:${port}`, system.api.key);
  let interrupted;
  try {
    await until('the second API', () => second.get('/readyz').catch(() => false));
    const plans = await Promise.all(Array.from({ length: 20 }, (_, at) => rejected(at % 2 ? second : system.api)));
    for (const plan of plans) await untilEnded(plan);
    expect(plans.map((plan) => types(sentFor(plan)))).toEqual(Array(20).fill(['plan.awaiting_approval', 'plan.ended']));

    await system.dev.stop();
    answer = () => undefined;
    interrupted = await rejected(second);
    await until('a webhook in flight', () => sentFor(interrupted).length > 0);
  } finally {
    child.kill('SIGKILL');
    await exited;
  }

  answer = () => 204;
  // Brings forward the end of the dead process's lease.
  await system.sql('UPDATE project_plan_cursors SET due_at = now()');
  await system.restart();
  await untilEnded(interrupted);
  const taken = sentFor(interrupted).filter(({ status }) => status === 204);
  expect(types(taken)).toEqual(['plan.awaiting_approval', 'plan.ended']);
  expect(taken[0].headers['webhook-id']).toBe(sentFor(interrupted)[0].headers['webhook-id']);
});
