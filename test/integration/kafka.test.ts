import { afterAll, afterEach, expect, it } from '@jest/globals';
import { examineKafka } from '../../src/app/doctor/examine-kafka.js';
import { awaitsFollower, backlogsOf } from '../../src/plans/backlog.js';
import { KafkaConfig } from '../../src/platform/config/kafka.js';
import { startKafka } from '../support/kafka.js';
import { expectWholeChain, inline, step } from '../support/plans.js';
import { useSystem } from '../support/system.js';
import { until } from '../support/until.js';

const TOPIC = 'launchgate.events';
const MOST_BYTES = 20_000;
let kafka;

const settings = () => ({
  brokers: kafka.front.brokers.join(','),
  tls: { ca: kafka.front.tls.cert },
  sasl: { mechanism: 'plain', ...kafka.front.account },
});
const system = useSystem({
  config: async ({ folder }) => {
    kafka = await startKafka(folder, TOPIC);
    const tls = { ca: '${file:kafka.crt}' };
    return { kafka: { ...settings(), tls, tenants: ['default'], max_message_bytes: MOST_BYTES } };
  },
});
afterEach(() => void (kafka.front.state === 'up' || kafka.front.become('up')));
afterAll(() => kafka.stop());

const rejected = async (api) => api.do(await api.analyze(inline(step('a', 'make'))), 'reject');
const backlog = async () => (await backlogsOf({ query: system.sql }, ['kafka']))[0];
const awaited = async (plans, follower = 'kafka') =>
  system.sql(`SELECT id FROM project_plans plan WHERE id = ANY ($1) AND ${awaitsFollower('plan.id', '$2::text[]')}`, [
    plans.map(({ plan_id }) => plan_id),
    [follower],
  ]);
const timesLogged = (text) => system.log().split(text).length - 1;

/** Each plan's records, once the outbox holds none of them. */
async function delivered(...plans) {
  await until('the outbox to empty', async () => (await awaited(plans)).length === 0);
  const records = (await kafka.read()).map((record) => ({ ...record, event: JSON.parse(record.payload) }));
  return plans.map(({ plan_id }) => records.filter(({ key }) => key === plan_id));
}
const eventsIn = (records) => records.map(({ event }) => event);
const withoutRepeats = (events) => [...new Map(events.map((event) => [event.id, event])).values()];

it("writes a run's whole chain as CloudEvents, keyed by plan, and waits for all replicas", async () => {
  const plan = await system.api.launch(inline(step('a', 'make', {}, { title: 'Zoë 🚀' }), step('b', 'make')));
  const [records] = await delivered(plan);
  expect(eventsIn(records)).toEqual(await system.api.events(plan));
  expectWholeChain(eventsIn(records));
  expect(records.at(-1).headers.ce_type).toBe('launchgate.run.finished');
  expect(records[0].headers).toEqual({
    ce_specversion: '1.0',
    ce_id: records[0].event.id,
    ce_source: `/v1/projects/${plan.plan_id}`,
    ce_type: 'launchgate.plan.created',
    ce_time: records[0].event.at,
    ce_partitionkey: plan.plan_id,
    ce_sequence: '0000000001',
    ce_tenant: 'default',
    'content-type': 'application/json',
  });
  expect(new Set(kafka.front.produced.map(({ acks }) => acks))).toEqual(new Set([-1]));
});

it('keeps back other tenants, the details of a restricted plan, and what the broker would refuse', async () => {
  const { definition } = inline(step('a', 'make', {}, { title: 'Private words' }));
  // The first event names every question that has an answer.
  const questions = Array.from({ length: 400 }, (_, at) => ({
    id: `q${at}_`.padEnd(60, 'x'),
    prompt: 'Which?',
    ask: false,
    default: 'a',
  }));
  const [foreign, restricted, large] = await Promise.all([
    rejected(await system.api.as('eve', ['admin'], { tenant: 'other' })),
    system.api.launch({ definition: { ...definition, access: { read: ['legal'] } } }),
    system.api.analyze({ definition: { ...definition, intake_schema: questions } }),
  ]);
  const [none, outlined, cut] = await delivered(foreign, restricted, large);
  expect(none).toEqual([]);

  const whole = await system.api.events(restricted);
  expect(JSON.stringify(whole)).toContain('Private words');
  expect(outlined.map(({ headers }) => [headers.ce_id, headers.ce_withheld])).toEqual(
    whole.map(({ id }) => [id, 'restricted']),
  );
  expect(JSON.stringify(outlined)).not.toMatch(/Private words|main\.a|widgets|hash|actor/);
  expect(outlined.at(-1).event.data).toEqual({ run: 1, status: 'completed' });

  expect(cut).toHaveLength((await system.api.events(large)).length);
  expect(cut.filter(({ headers }) => headers.ce_withheld)).toMatchObject([
    { headers: { ce_withheld: 'too_large' }, event: { type: 'plan.created', data: { revision: 1 } } },
  ]);
});

it('stalls no run and no other follower in an outage, says so once, and drains in batches', async () => {
  const steps = Array.from({ length: 20 }, (_, at) => step(`s${at}`, 'make'));
  const plan = await system.api.analyze(inline(...steps));
  await delivered(plan);
  kafka.front.become('down');
  const before = { connections: kafka.front.connections, requests: kafka.front.produced.length, at: Date.now() };

  expect((await system.api.run(plan)).status).toBe('completed');
  const plans = [plan, ...(await Promise.all(Array.from({ length: 30 }, () => rejected(system.api))))];
  await until('memory to learn of the run', async () => (await awaited([plan], 'memory')).length === 0);
  await until('a second try', () => kafka.front.connections - before.connections > 6);
  await until('the backlog to show', async () => (await backlog()).plans === plans.length);
  expect(await awaited(plans)).toHaveLength(plans.length);
  expect((await backlog()).lagSeconds).toBeGreaterThan(0.5);
  // A try asks each broker, the three that are configured and the three that it has heard of; then it waits 0.8 s.
  expect(kafka.front.connections - before.connections).toBeLessThanOrEqual(6 * (1 + (Date.now() - before.at) / 800));

  kafka.front.become('up');
  const records = await delivered(...plans);
  expect(records.map(eventsIn)).toEqual(await Promise.all(plans.map(system.api.events)));
  const requests = kafka.front.produced.slice(before.requests);
  expect(requests.length).toBeLessThan(records.flat().length / 4);
  expect(Math.max(...kafka.front.produced.map(({ bytes }) => bytes))).toBeLessThanOrEqual(MOST_BYTES);
  await until('the end of the outage to be logged', () => timesLogged('kafka has caught up') === 1);
  expect([timesLogged('kafka failed'), await backlog()]).toEqual([1, { follower: 'kafka', plans: 0, lagSeconds: 0 }]);

  const partitions = await kafka.partitionsOf(plans.map(({ plan_id }) => plan_id));
  expect(records.flat().filter(({ key, partition }) => partition !== partitions[key])).toEqual([]);
});

it('shares the work between two APIs, stops at once, and loses nothing when one is killed as it sends', async () => {
  const neighbour = await system.startNeighbour();
  const plans = await Promise.all(Array.from({ length: 20 }, (_, at) => rejected(at % 2 ? neighbour.api : system.api)));
  expect((await delivered(...plans)).map(eventsIn)).toEqual(await Promise.all(plans.map(system.api.events)));

  const storedUnheard = async (api) => {
    const { length } = kafka.front.produced;
    const plan = await api.analyze(inline(step('a', 'make')));
    await until('a request that gets no answer', () => kafka.front.produced.length > length);
    return plan;
  };
  await system.dev.stop();
  kafka.front.become('mute');
  const killed = await storedUnheard(neighbour.api);
  await neighbour.api.do(killed, 'reject');
  await neighbour.stop('SIGKILL');

  kafka.front.become('up');
  // Brings forward the end of the dead process's lease.
  await system.sql('UPDATE project_plan_cursors SET due_at = now()');
  await system.restart();
  const events = eventsIn((await delivered(killed))[0]);
  expect(withoutRepeats(events)).toEqual(await system.api.events(killed));
  expect(events.filter(({ seq }) => seq === 1)).toHaveLength(2);

  kafka.front.become('mute');
  const stopped = await storedUnheard(system.api);
  expect(await system.dev.stop()).toBe(0);
  expect(system.dev.output).not.toContain('kafka failed');
  const free = 'SELECT seq FROM project_plan_cursors WHERE plan_id = $1 AND follower = $2 AND due_at <= now()';
  expect(await system.sql(free, [stopped.plan_id, 'kafka'])).toEqual([{ seq: 0 }]);
});

const examined = async (change = {}) => {
  const findings = await examineKafka(KafkaConfig.parse({ ...settings(), ...change }));
  return findings.map(({ status, message }) => `${status}: ${message}`).join('\n');
};

it('has a doctor, who names what is wrong', async () => {
  expect(await examined()).toBe(`ok: the topic "${TOPIC}" has 4 partitions, with 3 replicas of each`);
  expect(await examined({ tls: true })).toMatch(/^failed: .*self-signed certificate$/);
  expect(await examined({ tls: false })).toMatch(/^failed: .*\nwarning: the password crosses the network/);
  const refused = await examined({ sasl: { ...settings().sasl, password: 'not the password' } });
  expect(refused).toMatch(/^failed: .*SASL authentication failed$/);
  expect(refused).not.toContain('not the password');
  kafka.front.become('resets sign-in');
  expect(await examined()).toMatch(/^failed: .*ECONNRESET/);
});
