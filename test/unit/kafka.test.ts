import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, jest } from '@jest/globals';
import { parse } from 'yaml';
import { inRequests, recordOf } from '../../src/audit/kafka/cloud-event.js';
import { sealEvent } from '../../src/domain/chain.js';
import { EVENT_TYPES, eventTypesLike } from '../../src/domain/event-types.js';
import { checkShape } from '../../src/domain/faults.js';
import { inBatches } from '../../src/plans/deliveries.js';
import { KafkaConfig } from '../../src/platform/config/kafka.js';
import { PACKAGE_ROOT } from '../../src/platform/package-root.js';
import { SOURCE } from '../support/deployed.js';

const configured = (more = {}) => KafkaConfig.parse({ brokers: 'kafka', ...more });
const event = sealEvent({
  ...{ id: randomUUID(), plan_id: randomUUID(), seq: 12, type: 'step.failed', at: '2027-01-04T09:30:00.000Z' },
  ...{ actor: 'ana', trace_id: 'f'.repeat(32), data: { run: 1, step_id: 'main.a', error: 'NUL \0' }, prev_hash: null },
});
const OPEN = { tenant: 'acme', readers: null };

describe('the settings', () => {
  it.each([[' a:1, b ,[::1]:3,'], ['a:1 b [::1]:3'], [['a:1', ' b', '[::1]:3']]])('take the brokers %j', (brokers) => {
    expect(configured({ brokers }).brokers).toEqual([
      { host: 'a', port: 1 },
      { host: 'b', port: 9092 },
      { host: '::1', port: 3 },
    ]);
  });

  it.each([
    [{ brokers: 'SASL_SSL://kafka:9093' }, 'with no protocol'],
    [{ brokers: 'kafka:99999' }, 'must be a host and a port'],
    [{ topic: 'two words' }, 'letters, digits'],
    [{ events: ['run.finshed'] }, 'did you mean "run.finished"'],
    [{ events: ['plan.ended'] }, 'no event has the type "plan.ended"'],
    [{ tls: { ca: './ca.pem' } }, '${file:path} reads one from a file'],
    [{ sasl: { mechanism: 'gssapi', username: 'a', password: 'b' } }, 'SCRAM-SHA-512'],
  ])('refuse %j', (given, message) => {
    const { faults } = checkShape(KafkaConfig, { brokers: 'kafka', ...given });
    expect(faults.map((fault) => fault.message)).toEqual([expect.stringContaining(message)]);
  });

  it('are shown on their page as they load', () => {
    const [, example] = /```yaml\n([^]*?)```/.exec(readFileSync(join(PACKAGE_ROOT, 'docs/kafka.md'), 'utf8'));
    expect(KafkaConfig.parse(parse(example).kafka).sasl.mechanism).toBe('SCRAM-SHA-512');
  });

  it('know every type of event that the source records', () => {
    const named = (pattern) => [...SOURCE.matchAll(pattern)].map(([, type]) => type);
    // The types of steps and runs are also chosen from tables. `step.progress` is only a message of streams.
    const recorded = [
      ...named(/\.record\(\s*'([a-z]+\.[a-z_]+)'/g),
      ...named(/'((?:step|run)\.(?!progress)[a-z_]+)'/g),
    ];
    expect(recorded).toEqual(expect.arrayContaining(['approval.given', 'step.undone']));
    expect(recorded.filter((type) => !EVENT_TYPES.includes(type))).toEqual([]);
    expect(eventTypesLike('lookup.*')).toEqual(['lookup.started', 'lookup.completed', 'lookup.failed']);
  });
});

describe('a record', () => {
  it('holds all attributes in its value, in the structured mode', () => {
    const { key, headers, value } = recordOf(event, OPEN, configured({ content_mode: 'structured' }));
    expect([key, headers]).toEqual([event.plan_id, { 'content-type': 'application/cloudevents+json; charset=UTF-8' }]);
    expect(JSON.parse(value)).toEqual({
      specversion: '1.0',
      id: event.id,
      source: `/v1/projects/${event.plan_id}`,
      type: 'launchgate.step.failed',
      time: event.at,
      partitionkey: event.plan_id,
      sequence: '0000000012',
      tenant: 'acme',
      datacontenttype: 'application/json',
      data: event,
    });
  });

  it('is whole for a plan with readers of its own only where the operator says so', () => {
    const valueWith = (more) => JSON.parse(recordOf(event, { ...OPEN, readers: [] }, configured(more)).value);
    const { id, plan_id, seq, type, at, trace_id } = event;
    expect(valueWith({})).toEqual({ id, plan_id, seq, type, at, trace_id, data: { run: 1 } });
    expect(valueWith({ restricted_plans: 'include' })).toEqual(event);
  });

  it('shares a request only as far as the bytes allow', () => {
    const records = ['a', 'b', 'c'].map((key) => ({ key, headers: {}, value: 'é'.repeat(4000) }));
    expect(inRequests(records, 20_000)).toEqual([records.slice(0, 2), records.slice(2)]);
  });
});

describe('an outage', () => {
  afterEach(() => void jest.useRealTimers());

  it('costs a try every 15 s and a line every 10 minutes, and then drains in growing batches', async () => {
    jest.useFakeTimers();
    const cursor = { plan_id: event.plan_id, seq: 0, last_seq: 1100, failures: 0 };
    const cursors = {
      take: async () => (cursor.seq < cursor.last_seq ? [{ ...cursor }] : []),
      read: async (_, most) =>
        Array.from({ length: Math.min(most, cursor.last_seq - cursor.seq) }, (_, at) => ({
          ...event,
          seq: cursor.seq + at + 1,
        })),
      release: async ([{ seq }]) => void (cursor.seq = seq),
    };
    const [log, sizes] = [{ warn: jest.fn(), info: jest.fn() }, []];
    let isUp = false;
    const handleBatch = async ({ length }) => {
      sizes.push(length);
      if (!isUp) throw new Error('away');
    };
    const deliver = inBatches({ name: 'kafka', handleBatch }, { cursors, log, stopping: new AbortController().signal });
    const runFor = async (seconds) => {
      for (let second = 0; second < seconds; second++, jest.advanceTimersByTime(1000)) while (await deliver());
    };

    await runFor(3500);
    expect([cursor.seq, log.warn.mock.calls.length, log.info.mock.calls.length]).toEqual([0, 6, 0]);
    expect(sizes.length).toBeLessThan(3500 / 12 + 5);
    expect(new Set(sizes.splice(0).slice(1))).toEqual(new Set([1]));
    isUp = true;
    await runFor(16);
    expect([sizes, cursor.seq, log.info.mock.calls]).toEqual([
      [1, 8, 64, 500, 500, 27],
      1100,
      [['kafka has caught up']],
    ]);
  });
});
