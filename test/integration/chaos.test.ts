import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { DECK } from '../../bench/chaos/faults.js';
import { judge } from '../../bench/chaos/judge.js';
import { FULL_RUN, runChaos } from '../../bench/chaos/run-chaos.js';
import { Stack } from '../../bench/stack/stack.js';

const GUARD_OFF = fileURLToPath(new URL('../support/guard-off.js', import.meta.url));
const LIMIT_MS = 330_000;

async function chaos(stackOptions, options) {
  const stack = new Stack(stackOptions);
  try {
    await stack.start();
    // `reconcile` would wait out half a minute.
    return await runChaos(stack, { ...FULL_RUN, minutes: 4, reconcile: false, ...options });
  } finally {
    await stack.stop();
    await stack.remove();
  }
}

const breaches = (evidence) =>
  Object.fromEntries(Object.entries(judge(evidence)).filter(([, found]) => found.length > 0));

describe('a short chaos run', () => {
  let evidence;
  beforeAll(async () => void (evidence = await chaos({}, { plans: 20, faults: DECK.length })), LIMIT_MS);

  it('kills and pauses every part while calls are in flight', () => {
    expect(new Set(evidence.faults.map(({ target, kind }) => `${kind} ${target}`))).toEqual(
      new Set([
        ...['worker', 'tools', 'postgres', 'api'].flatMap((target) => [`kill ${target}`, `pause ${target}`]),
        ...['wipe temporal', 'pause temporal'],
      ]),
    );
    expect(evidence.faults.filter(({ calls }) => calls.length > 0).length).toBeGreaterThanOrEqual(DECK.length);
    expect(evidence.plans.filter(({ acknowledgedAt }) => acknowledgedAt).length).toBeGreaterThanOrEqual(20);
  });

  it('breaks no rule', () => {
    expect(breaches(evidence)).toEqual({});
  });

  const firstEffect = ({ calls }) => calls.find(({ effectAt }) => effectAt);
  const itsPlan = (doctored) => doctored.plans.find(({ plan_id }) => plan_id === firstEffect(doctored).plan);
  const without = (type) => (doctored) => {
    itsPlan(doctored).events = itsPlan(doctored).events.filter((event) => event.type !== type);
  };
  it.each([
    ['no call unapproved, changed or out of order', (doctored) => delete itsPlan(doctored).approvalSentAt],
    ['no effect missing', (doctored) => delete firstEffect(doctored).effectAt],
    ['every call and its result on the record', without('step.started')],
    ['every acknowledged approval run once', without('run.started')],
    ['every chain whole', (doctored) => (itsPlan(doctored).events[1].actor = 'someone else')],
    ['every plan finished', (doctored) => (itsPlan(doctored).view.status = 'executing')],
    [
      'no more unknown steps than calls hit',
      (doctored) => {
        doctored.faults = [];
        itsPlan(doctored).events.push({ type: 'step.unknown' });
      },
    ],
  ])('would be failed by evidence against "%s"', (rule, doctor) => {
    const doctored = JSON.parse(JSON.stringify(evidence));
    doctor(doctored);
    expect(Object.keys(breaches(doctored))).toContain(rule);
  });
});

describe('a chaos run with the guard off', () => {
  it(
    'is failed for repeating an effect',
    async () => {
      const evidence = await chaos(
        { workers: 1, workerFlags: ['--import', GUARD_OFF] },
        { plans: 8, faults: 3, deck: [{ target: 'tools', kind: 'kill', afterEffect: true }] },
      );
      expect(Object.keys(breaches(evidence))).toContain('no effect twice');
    },
    LIMIT_MS,
  );
});
