import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { afterEach, describe, expect, it, jest } from '@jest/globals';
import { countEvents } from '../../src/plans/plan-metrics.js';
import { metrics, sampledGauge } from '../../src/platform/metrics.js';
import { startTracing, wantedProtocol } from '../../src/platform/tracing.js';

const samples = async (name) => (await metrics.getSingleMetricAsString(name)).split('\n').slice(2);

afterEach(() => void jest.useRealTimers());

it('leaves out a gauge whose reading fails or hangs, and makes one reading at a time', async () => {
  jest.useFakeTimers();
  const read = jest
    .fn()
    .mockResolvedValueOnce(3)
    .mockRejectedValueOnce(new Error('away'))
    .mockReturnValue(new Promise(() => undefined));
  sampledGauge({ name: 'launchgate_tried', help: 'A test.' }, read);
  const scrapeTwice = async () => {
    const both = Promise.all([samples('launchgate_tried'), samples('launchgate_tried')]);
    await jest.advanceTimersByTimeAsync(2000);
    return (await both).flat();
  };
  expect(await scrapeTwice()).toEqual(['launchgate_tried 3', 'launchgate_tried 3']);
  const [failed, hanging, stillHanging] = [await scrapeTwice(), await scrapeTwice(), await scrapeTwice()];
  expect([failed, hanging, stillHanging]).toEqual([[], [], []]);
  expect(read).toHaveBeenCalledTimes(3);
});

it("counts tokens by their source, and only a person's wait for approval", async () => {
  const at = '2026-03-02T10:02:00.000Z';
  countEvents({ revised_at: new Date('2026-03-02T10:00:00Z') }, [
    { type: 'model.called', at, data: { tokens: 120 } },
    { type: 'step.completed', at, data: { tokens: 30 } },
    { type: 'approval.given', at, data: { automatic: true } },
    { type: 'approval.given', at, data: {} },
    { type: 'plan.expired', at, data: {} },
  ]);
  expect((await metrics.getSingleMetric('launchgate_model_tokens_total').get()).values).toMatchObject([
    { labels: { source: 'planner' }, value: 120 },
    { labels: { source: 'step' }, value: 30 },
  ]);
  expect((await samples('launchgate_approval_wait_seconds')).slice(-2)).toEqual([
    'launchgate_approval_wait_seconds_sum 120',
    'launchgate_approval_wait_seconds_count 1',
  ]);
  expect(await samples('launchgate_plans_withdrawn_total')).toContain(
    'launchgate_plans_withdrawn_total{outcome="expired"} 1',
  );
});

describe('the OTEL variables', () => {
  const OTEL_EXPORTER_OTLP_ENDPOINT = 'http://collector:4318';

  it.each([
    [{}, undefined],
    [{ OTEL_EXPORTER_OTLP_ENDPOINT: ' ', OTEL_SERVICE_NAME: 'gate' }, undefined],
    [{ OTEL_EXPORTER_OTLP_ENDPOINT, OTEL_SDK_DISABLED: 'TRUE' }, undefined],
    [{ OTEL_EXPORTER_OTLP_ENDPOINT, OTEL_TRACES_EXPORTER: 'none' }, undefined],
    [{ OTEL_EXPORTER_OTLP_ENDPOINT }, 'http/protobuf'],
    [{ OTEL_TRACES_EXPORTER: 'otlp' }, 'http/protobuf'],
    [
      {
        OTEL_EXPORTER_OTLP_ENDPOINT,
        OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc',
        OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: 'http/json',
      },
      'http/json',
    ],
  ])('%j asks for %s', (env, protocol) => expect(wantedProtocol(env)).toBe(protocol));

  it.each([
    [{ OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: 'collector:4318' }, 'OTEL_EXPORTER_OTLP_TRACES_ENDPOINT must be an address'],
    [{ OTEL_EXPORTER_OTLP_ENDPOINT, OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' }, 'OTEL_EXPORTER_OTLP_PROTOCOL is "grpc"'],
    [{ OTEL_TRACES_EXPORTER: 'zipkin' }, 'Use otlp or none'],
  ])('%j is refused', (env, message) => expect(() => wantedProtocol(env)).toThrow(message));

  it('send protobuf by default, with their headers, and what is left when the process stops', async () => {
    const received = [];
    const collector = createServer(async (request, response) => {
      received.push([
        request.url,
        request.headers['content-type'],
        request.headers['x-key'],
        (await buffer(request)).toString('hex'),
      ]);
      response.end();
    });
    await once(collector.listen(0, '127.0.0.1'), 'listening');
    const endpoint = `http://127.0.0.1:${collector.address().port}`;
    jest.replaceProperty(process, 'env', {
      OTEL_EXPORTER_OTLP_ENDPOINT: endpoint,
      OTEL_EXPORTER_OTLP_HEADERS: 'x-key=k',
    });

    const tracer = await startTracing(process.env, console);
    const ids = { trace: 'ab'.repeat(16), span: 'cd'.repeat(8) };
    tracer.start({ name: 'plan', ids }).end();
    await tracer.stop();
    collector.close().closeAllConnections();
    jest.restoreAllMocks();
    // Fields 1 and 2 of a span.
    const written = expect.stringContaining(`0a10${ids.trace}1208${ids.span}`);
    expect(received).toEqual([['/v1/traces', 'application/x-protobuf', 'k', written]]);
  });
});
