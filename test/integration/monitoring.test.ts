import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import { connect, createServer as createRelay } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import pg from 'pg';
import { parse } from 'yaml';
import { sampleRecord } from '../../src/plans/plan-gauges.js';
import { freePort } from '../../src/platform/host/ports.js';
import { metrics } from '../../src/platform/metrics.js';
import { PACKAGE_ROOT } from '../../src/platform/package-root.js';
import { inline, step } from '../support/plans.js';
import { labelsIn, promtool, scrape } from '../support/prometheus.js';
import { useSystem } from '../support/system.js';
import { until } from '../support/until.js';

const FOLDER = join(PACKAGE_ROOT, 'deploy', 'monitoring');
const textOf = (...path) => readFileSync(join(...path), 'utf8');
const rules = parse(textOf(FOLDER, 'alerts.yml')).groups.flatMap((group) => group.rules);
const targets = JSON.parse(textOf(FOLDER, 'grafana/dashboards/launchgate.json')).panels.flatMap(
  (panel) => panel.targets ?? [],
);
const at = (server) => `http://127.0.0.1:${server.address().port}`;

/** What the real exporter has sent, as OTLP's JSON. */
const spans = [];
const collector = createServer(async (request, response) => {
  const values = (attributes) => Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));
  for (const { resource, scopeSpans } of (await json(request)).resourceSpans) {
    const service = values(resource.attributes)['service.name'];
    for (const span of scopeSpans.flatMap((scope) => scope.spans))
      spans.push({ ...span, service, attributes: values(span.attributes) });
  }
  response.end('{}');
});

/** Stands before the widget server over HTTP, and keeps each `traceparent` header. */
const headers = [];
const ports = { widgets: await freePort(), worker: await freePort(), nobody: await freePort() };
const gateway = createServer((request, response) => {
  if (request.headers.traceparent) headers.push(request.headers.traceparent);
  const onward = forward(`http://127.0.0.1:${ports.widgets}${request.url}`, {
    method: request.method,
    headers: request.headers,
  });
  onward.on('response', (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers)));
  request.pipe(onward.on('error', () => response.destroy()));
});

/** The worker's way to Postgres, which a test cuts. */
const relayed = [];
const relay = createRelay((socket) => {
  const postgres = connect(Number(new URL(system.info.database_url).port), '127.0.0.1');
  for (const end of [socket, postgres]) relayed.push(end.on('error', () => undefined));
  socket.pipe(postgres).pipe(socket);
});

const servers = [collector, gateway, relay];
for (const server of servers) await once(server.listen(0, '127.0.0.1'), 'listening');

const system = useSystem({
  worker: false,
  capsules: {
    'traced.yaml': `
intake_schema: [{ id: token, type: secret }]
lookups: { owner: { tool: widgets.echo, with: { name: private-lookup } } }
steps:
  - { id: first, tool: widgets.make, with: { name: "\${{ lookups.owner.name }}", script: [error], token: "\${{ answers.token }}" } }
  - { id: second, tool: remote.echo, with: { name: "\${{ steps.first.id }}" } }
`,
  },
  env: {
    OTEL_EXPORTER_OTLP_ENDPOINT: at(collector),
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
    OTEL_BSP_SCHEDULE_DELAY: '50',
  },
  config: () => {
    const nowhere = `http://127.0.0.1:${ports.nobody}/`;
    const webhooks = { private: { url: nowhere, secret: `whsec_${randomBytes(32).toString('base64')}` } };
    return {
      mcpServers: { remote: { url: `${at(gateway)}/mcp` }, gone: { url: nowhere } },
      tenants: { default: { webhooks } },
    };
  },
});
afterAll(() => {
  for (const server of servers) server.close().closeAllConnections?.();
});

const workerUrl = `http://127.0.0.1:${ports.worker}`;
const statusOf = async (path) => (await fetch(workerUrl + path)).status;
let worker;
async function startWorker(name) {
  const database = Object.assign(new URL(system.info.database_url), { port: relay.address().port });
  worker = await system.startWorker({ OTEL_SERVICE_NAME: name, DATABASE_URL: database.href }, [
    '--port',
    String(ports.worker),
  ]);
}

const untilMetric = (url, name, labels, holds) =>
  until(`${name} to be ${holds}`, async () => {
    const scraped = await scrape(url);
    return holds(scraped.value(name, labels)) && scraped;
  });
const analyzeIn = (trace, flags, body) =>
  system.api.ok(
    'POST',
    '/v1/projects/analyze',
    { prompt: 'private-prompt', ...body },
    { traceparent: `00-${trace}-00f067aa0ba902b7-${flags}` },
  );

describe('one plan, from its request to its end under a second worker', () => {
  const trace = randomBytes(16).toString('hex');
  let plan;

  beforeAll(async () => {
    await system.startHttpWidgets(ports.widgets);
    plan = await system.api.approve(
      await analyzeIn(trace, '01', { capsule: 'traced', answers: { token: 'private-token' } }),
    );
  });

  it('shows its step as untaken while there is no worker, though not at once', async () => {
    const { value } = await scrape(system.api.url);
    expect([value('launchgate_plans_open', { status: 'approved' }), value('launchgate_steps_untaken')]).toEqual([1, 0]);
    await system.sql("UPDATE project_plans SET updated_at = now() - interval '1 minute'");
    await untilMetric(system.api.url, 'launchgate_steps_untaken', {}, (count) => count === 1);
  });

  it('shows it as waiting for a person once that step has failed', async () => {
    await startWorker('first-worker');
    await system.api.reach(plan, 'needs_attention');
    const { value } = await untilMetric(
      system.api.url,
      'launchgate_steps_held',
      { status: 'failed' },
      (count) => count === 1,
    );
    expect([value('launchgate_plans_open'), value('launchgate_plans_open', { status: 'needs_attention' })]).toEqual([
      1, 1,
    ]);
    expect(value('launchgate_plans_oldest_seconds', { status: 'needs_attention' })).toBeGreaterThan(0);
    expect(value('launchgate_steps_untaken')).toBe(0);
  });

  it('has a worker stay alive, and not ready, until its last call is recorded', async () => {
    expect(await Promise.all(['/healthz', '/readyz', '/v1/projects'].map(statusOf))).toEqual([200, 200, 404]);
    const held = await system.api.approve(await system.api.analyze(inline(step('held', 'make', { hold: 'gate' }))));
    await system.untilCalls(held, 1);
    const stopped = worker.stop();
    await until('the worker to be unready', async () => (await statusOf('/readyz')) === 503);
    expect(await statusOf('/healthz')).toBe(200);
    system.write('gate');
    expect(await stopped).toBe(0);
  });

  it("is one trace below the caller's span", async () => {
    await startWorker('second-worker');
    await system.api.resolve(plan, 'main.first', { action: 'retry' });
    await system.api.reach(plan, 'completed');
    await until('the span of the run', () => spans.some(({ traceId, name }) => traceId === trace && name === 'run'));

    const ours = spans.filter(({ traceId }) => traceId === trace);
    const below = (id, indent = '') =>
      ours
        .filter(({ parentSpanId }) => parentSpanId === id)
        .sort((a, b) => Number(BigInt(a.startTimeUnixNano) - BigInt(b.startTimeUnixNano)))
        .flatMap(({ name, service, spanId, attributes }) => [
          `${indent}${name} (${[service, attributes['launchgate.event'], attributes['error.type']].filter(Boolean).join(', ')})`,
          ...below(spanId, `${indent}  `),
        ]);
    const tree = below('00f067aa0ba902b7');
    expect(tree).toEqual([
      'POST /v1/projects/analyze (launchgate)',
      '  plan (launchgate, plan.created)',
      '    tools/call echo (launchgate)',
      '    review (launchgate, run.approved)',
      '    run (second-worker, run.finished)',
      '      step main.first (first-worker, step.failed, tool_error)',
      '        tools/call make (first-worker, error)',
      '      step main.first (launchgate, step.resolved)',
      '      step main.first (second-worker, step.completed)',
      '        tools/call make (second-worker)',
      '      step main.second (second-worker, step.completed)',
      '        tools/call echo (second-worker)',
    ]);
    expect([plan.trace_id, ours.length]).toEqual([trace, tree.length]);
  });

  it("gave each MCP server its call's span, in `_meta` and as a header", () => {
    const received = system.calls(plan).map(({ meta }) => meta);
    const spanOf = (meta) =>
      spans.find(
        ({ name, attributes }) =>
          name.startsWith('tools/call') && attributes['launchgate.audit_id'] === meta['launchgate/audit_id'],
      );
    expect(received).toHaveLength(4);
    for (const meta of received) expect(meta.traceparent).toBe(`00-${trace}-${spanOf(meta).spanId}-01`);
    expect(headers).toEqual([received[3].traceparent]);
  });

  it('is counted once, by the process that did each part', async () => {
    const [api, second] = [await scrape(system.api.url), await scrape(workerUrl)];
    const inBoth = (name, labels?) => [api, second].map(({ value }) => value(`launchgate_${name}`, labels));
    expect({
      created: inBoth('plans_created_total'),
      approvals: inBoth('approvals_total', { outcome: 'given' }),
      waits: inBoth('approval_wait_seconds_count'),
      runs: inBoth('runs_finished_total', { outcome: 'completed' }),
      steps: inBoth('step_outcomes_total', { outcome: 'completed' }),
      calls: inBoth('tool_calls_total', { server: 'widgets', outcome: 'result' }),
      remote: inBoth('tool_call_duration_seconds_count', { server: 'remote' }),
      requests: inBoth('http_requests_total', { route: '/v1/projects/{plan_id}/approve', status: '200' }),
    }).toEqual({
      created: [2, 0],
      approvals: [2, 0],
      waits: [2, 0],
      runs: [0, 1],
      steps: [0, 2],
      calls: [1, 1],
      remote: [undefined, 1],
      requests: [2, undefined],
    });
  });

  it('leaves no argument, result or secret in a span, and no tenant, plan or path in a metric', async () => {
    await system.api.send('GET', '/private-path');
    await system.api.send('GET', '/v1/projects/private-id?q=private-query');
    await until('its span', () =>
      spans.some(
        ({ name, attributes }) =>
          name === 'GET /v1/projects/{plan_id}' && attributes['http.response.status_code'] === 404,
      ),
    );
    expect(JSON.stringify(spans)).not.toContain('private');
    const { text } = await scrape(system.api.url);
    expect(text).not.toMatch(new RegExp(`private|default|${plan.plan_id}`));
  });
});

it("keeps a caller's decision not to sample, in the worker too", async () => {
  const trace = randomBytes(16).toString('hex');
  const plan = await system.api.run(await analyzeIn(trace, '00', inline(step('s', 'echo'))));
  expect(system.calls(plan)[0].meta.traceparent).toMatch(new RegExp(`^00-${trace}-[0-9a-f]{16}-00$`));

  const later = await system.api.launch(inline(step('lost', 'make', { script: ['crash'] })));
  await until('a later span', () =>
    spans.some(
      ({ traceId, attributes }) => traceId === later.trace_id && attributes['launchgate.event'] === 'step.unknown',
    ),
  );
  expect(spans.filter(({ traceId }) => traceId === trace)).toEqual([]);
});

describe('the rules and the dashboard', () => {
  let scrapes;

  beforeAll(async () => {
    await system.api.analyze(inline({ id: 's', tool: 'gone.echo' }));
    await untilMetric(system.api.url, 'launchgate_steps_held', { status: 'unknown' }, (count) => count === 1);
    scrapes = [await scrape(system.api.url), await scrape(workerUrl)];
  });

  it('see a server that is down, and a webhook that is behind', () => {
    const [{ value }] = scrapes;
    expect(['gone', 'widgets'].map((server) => value('launchgate_server_up', { server }))).toEqual([0, 1]);
    expect(value('launchgate_server_failures_total', { server: 'widgets' })).toBe(0);
    expect(value('launchgate_follower_lag_seconds', { follower: 'webhook' })).toBeGreaterThan(1);
  });

  it('pass promtool, as do real scrapes and the queries of the panels', async () => {
    expect(await promtool(['check', 'config', join(FOLDER, 'prometheus.yml')])).toContain(
      `${rules.length} rules found`,
    );
    await promtool(['test', 'rules', join(FOLDER, 'alerts.test.yml')]);
    const queries = targets.map(({ expr }, index) => ({
      record: `panel_${index}`,
      expr: expr.replaceAll('$__rate_interval', '1m'),
    }));
    system.write('panels.json', JSON.stringify({ groups: [{ name: 'panels', rules: queries }] }));
    await promtool(['check', 'rules', join(FOLDER, 'alerts.yml'), system.path('panels.json')]);
    for (const { text, type } of scrapes) {
      expect(type).toMatch(/^text\/plain;.*version=0\.0\.4/);
      await promtool(['check', 'metrics'], text);
    }
  });

  it('name only metrics, labels and values that a scrape has', () => {
    // Prometheus adds `instance`. Only a service that is set up for Kafka follows for it.
    const series = [
      ...scrapes.flatMap((each) => each.series),
      { name: 'launchgate_follower_lag_seconds', labels: { follower: 'kafka' } },
    ];
    const missing = [...rules, ...targets].flatMap(({ expr, legendFormat = '', annotations }) => {
      const selectors = [...expr.matchAll(/\b([a-z]+_\w+)(?![\w(])(?:\{(.*?)\})?/g)];
      expect(selectors.length).toBeGreaterThan(0);
      const grouped = [...expr.matchAll(/\b(?:by|on|without) \((.*?)\)/g)].flatMap(([, names]) => names.split(', '));
      const shown = `${legendFormat} ${annotations?.summary}`.match(/(?<=\{\{|\$labels\.)\w+/g) ?? [];
      return selectors.flatMap(([, name, selector]) => {
        const found = series.filter((each) => each.name === name);
        const has = (label, value?) =>
          found.some(({ labels }) => label in labels && (value ?? labels[label]) === labels[label]);
        if (found.length === 0) return name;
        return [
          ...[...grouped, ...shown].filter((label) => label !== 'instance' && !has(label)),
          ...labelsIn(selector).flatMap(({ label, operator, value }) =>
            has(label, operator.includes('~') ? undefined : value) ? [] : `${label}="${value}"`,
          ),
        ].map((what) => `${name}{${what}}`);
      });
    });
    expect(missing).toEqual([]);
  });

  it('never add up a gauge, which several APIs may each report whole', () => {
    const summed = [...rules, ...targets].filter(({ expr }) =>
      /\bsum\b(?! by \([^)]*\) \(\s*(rate|increase)\(|\((rate|increase)\()/.test(expr),
    );
    expect(summed).toEqual([]);
  });

  it('have, for each alert, a runbook and a test that it fires and that it does not', () => {
    const names = rules.map(({ alert }) => alert);
    expect(textOf(PACKAGE_ROOT, 'docs/runbooks.md').match(/(?<=^## ).*/gm)).toEqual(names);
    expect(rules.map(({ annotations }) => annotations.runbook)).toEqual(
      names.map((name) => `docs/runbooks.md#${name.toLowerCase()}`),
    );
    const checks = parse(textOf(FOLDER, 'alerts.test.yml')).tests.flatMap((test) => test.alert_rule_test);
    for (const count of [0, 1])
      expect(
        new Set(checks.flatMap(({ alertname, exp_alerts }) => (exp_alerts.length === count ? alertname : []))),
      ).toEqual(new Set(names));
  });

  it('have every metric in the manual, and no other', () => {
    const served = scrapes[0].text.match(/(?<=^# TYPE launchgate_)\w+/gm);
    expect(
      textOf(PACKAGE_ROOT, 'docs/monitoring.md')
        .match(/(?<=^\| `launchgate_)\w+/gm)
        .sort(),
    ).toEqual(served.sort());
  });
});

it("counts a signal as owed once it is overdue, unless its run waits in its tenant's line", async () => {
  // Never committed, or the sweeper would deliver what is owed.
  const client = new pg.Client(system.info.database_url);
  await client.connect();
  const owedAfter = async (change) => {
    await client.query(change);
    sampleRecord({ query: async (text, values) => (await client.query(text, values)).rows }, []);
    return (await metrics.getSingleMetric('launchgate_signals_owed').get()).values[0].value;
  };
  try {
    await client.query('BEGIN; UPDATE project_plans SET updated_at = now()');
    expect(await owedAfter("UPDATE project_plan_runs SET state = 'queued', wakes = wakes + 1")).toBe(0);
    expect(await owedAfter("UPDATE project_plans SET updated_at = now() - interval '11 seconds'")).toBe(4);
    expect(await owedAfter('UPDATE project_plan_runs SET wakes_delivered = wakes WHERE outcome IS NULL')).toBe(0);
  } finally {
    await client.end();
  }
});

it('answers a scrape while Postgres is away', async () => {
  relay.close();
  for (const socket of relayed) socket.destroy();
  const { status, value } = await untilMetric(workerUrl, 'launchgate_database_up', {}, (isUp) => isUp === 0);
  expect([status, value('launchgate_temporal_up')]).toEqual([200, 1]);
  expect(await Promise.all(['/healthz', '/readyz'].map(statusOf))).toEqual([200, 503]);
});
