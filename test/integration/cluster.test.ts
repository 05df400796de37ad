import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import pg from 'pg';
import { examineDatabase, examineTemporal } from '../../src/app/doctor/examine-services.js';
import { verifyReceipt } from '../../src/audit/verify-receipt.js';
import { Launchgate } from '../../src/client/index.js';
import { Api } from '../support/api.js';
import { makeCertificates } from '../support/certificates.js';
import { Cluster } from '../support/cluster.js';
import { startLoadBalancer } from '../support/load-balancer.js';
import { expectWholeChain, inline, refusal, step, stepOf, unique } from '../support/plans.js';
import { until } from '../support/until.js';

const cluster = new Cluster();
const limits = { open_requests: 10, drafts: 1, busy_runs: 2, running_steps: 2 };
const PARALLEL_STEPS = 5;
const ROLES = ['requester', 'approver'];
let one, other;

beforeAll(async () => {
  await cluster.start({
    env: { LAUNCHGATE_POOL_SIZE: '8', TEMPORAL_GRPC_META_X_TEAM: 'platform' },
    capsules: {
      'held.yaml': 'lookups: { it: { tool: widgets.echo, with: { hold: drafts }, timeout: 60s } }\nsteps: []',
    },
    config: {
      runs: { parallel_steps: PARALLEL_STEPS },
      tenants: {
        runs: { limits: { busy_runs: limits.busy_runs } },
        steps: { limits },
        drafts: { limits },
        requests: { limits },
      },
      mcpServers: { temporal: { settings: { tools: { deploy: { workflow: 'deploy', task_queue: 'a-team' } } } } },
    },
  });
  [one, other] = cluster.admins;
});
afterAll(() => cluster.stop());

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const memberOf = (tenant) => one.as('ana', ROLES, { tenant });
const codes = (notices) => notices.map(({ code }) => code);
const said = (findings) => findings.map(({ message }) => message).join('\n');
const release = (gate) => writeFileSync(cluster.path(gate), '');
const anotherTenantIsServed = async () =>
  expect((await one.launch(inline(step('a', 'make')))).status).toBe('completed');

function scaffold() {
  const repository = unique('repository');
  const files = [{ path: 'README.md', content: 'Hello' }];
  const undo = { tool: 'git.delete_repository', with: { repository } };
  return inline({ id: 'a', tool: 'git.scaffold', with: { repository, message: 'Begin', files }, undo });
}

describe('before any worker has started', () => {
  let early, flood;
  const handedOver = async (tenant) =>
    (
      await cluster.sql('SELECT plan_id FROM project_plan_runs WHERE tenant = $1 AND wakes_delivered > 0', [tenant])
    ).map(({ plan_id }) => plan_id);

  it('warns the approver of steps that need a data folder', async () => {
    early = await one.analyze(scaffold());
    expect(codes((await other.preview(early)).warnings)).toEqual(['no_worker']);
  });

  it("hands Temporal only the first of a tenant's runs, and another tenant's at once", async () => {
    const api = await memberOf('runs');
    flood = { api, plans: [] };
    while (flood.plans.length < 5) flood.plans.push(await api.approve(await api.analyze(inline(step('a', 'make')))));
    await one.approve(await one.analyze(inline(step('a', 'make'))));
    await until(
      'the starts',
      async () => (await handedOver('default')).length + (await handedOver('runs')).length >= 3,
    );
    expect((await handedOver('runs')).sort()).toEqual(
      flood.plans
        .slice(0, 2)
        .map(({ plan_id }) => plan_id)
        .sort(),
    );
  });

  describe('and once they have', () => {
    beforeAll(() => Promise.all(cluster.workers.map((worker) => worker.start())));

    it('runs what was held back', async () => {
      for (const plan of flood.plans) expect((await flood.api.reach(plan)).status).toBe('completed');
    });

    it("moves a plan that has not run to a worker's folder, and keeps it there, whichever API is asked", async () => {
      expect(refusal(await other.act(early, 'approve', { digest: early.digest }))).toEqual([409, 'stale_digest']);
      const moved = await one.read(early);
      expect(moved.warnings).toEqual([]);
      const { path } = stepOf(await one.run(moved), 'a').result.payload;
      expect([path.startsWith(cluster.path('worker-')), existsSync(path)]).toEqual([true, true]);

      const queueOf = async (api, plan) => (await api.preview(plan)).manifest.steps[0].task_queue;
      expect(await queueOf(other, await other.analyze(scaffold()))).toBe(await queueOf(one, moved));
      expect((await other.run(await other.do(moved, 'undo'))).status).toBe('undone');
      expect(existsSync(path)).toBe(false);
    });
  });
});

describe('connections', () => {
  it.concurrent("reach Temporal through its gate: the API's, the worker's and a tool's", async () => {
    const plan = await one.approve(await one.analyze(inline({ id: 'a', tool: 'temporal.deploy' })));
    const id = await until(
      'the workflow',
      async () => /launchgate-deploy-\w+/.exec(JSON.stringify(await one.read(plan)))?.[0],
    );
    await cluster.temporal.workflow.getHandle(id).terminate('enough');
    const { run, steps } = await one.reach(plan);
    expect(steps[0].result.error.message).toContain('enough');

    const { priority } = await cluster.temporal.workflow.getHandle(run.workflow_id).describe();
    expect(priority.fairnessKey).toBe('default');
    for (const call of ['SignalWithStartWorkflowExecution', 'PollActivityTaskQueue', 'StartWorkflowExecution'])
      expect(cluster.gate.passed.get(call)['x-team']).toBe('platform');
  });

  it.concurrent('to Postgres use TLS, those that listen too', async () => {
    const rows = await cluster.sql(
      "SELECT ssl, query FROM pg_stat_activity JOIN pg_stat_ssl USING (pid) WHERE backend_type = 'client backend'",
    );
    expect(rows.filter(({ query }) => query.startsWith('LISTEN'))).toHaveLength(2);
    expect(rows.filter(({ ssl }) => !ssl)).toEqual([]);
  });

  it.concurrent('that are refused are explained by doctor', async () => {
    const { ca } = makeCertificates(cluster.path('strangers'));
    const temporal = async (changes) => said(await examineTemporal({ ...cluster.env, ...changes }, []));
    expect(await temporal({})).toMatch(/Temporal answers[^]*"launchgate" has a worker/);
    expect(await temporal({ TEMPORAL_API_KEY: 'revoked' })).toMatch(/UNAUTHENTICATED.*TEMPORAL_API_KEY/);
    expect(await temporal({ TEMPORAL_TLS_SERVER_CA_CERT_PATH: ca })).toMatch(/certificate.*TEMPORAL_TLS/s);
    expect(await temporal({ TEMPORAL_TLS_SERVER_NAME: 'another.test' })).toMatch(/another\.test.*TEMPORAL_TLS/s);
    expect(await temporal({ TEMPORAL_TLS: 'false' })).toMatch(/Cannot connect.*TEMPORAL_TLS=true/s);
    const anonymous = { TEMPORAL_TLS_CLIENT_CERT_PATH: '', TEMPORAL_TLS_CLIENT_KEY_DATA: '' };
    expect(await temporal(anonymous)).toMatch(/Cannot connect.*TEMPORAL_TLS/s);

    const DATABASE_URL = cluster.env.DATABASE_URL.replace(cluster.certificates.ca, ca);
    expect(said([(await examineDatabase({ DATABASE_URL })).finding])).toMatch(/certificate.*DATABASE_URL/);
  });
});

describe('two APIs', () => {
  it.concurrent('both refuse a key as soon as one has revoked it', async () => {
    const { id, key } = await one.ok('POST', '/v1/keys', { subject: 'ben', roles: ROLES });
    const ask = async () => (await new Api(other.url, key).send('GET', '/v1/me')).status;
    expect(await ask()).toBe(200);
    await one.ok('DELETE', `/v1/keys/${id}`);
    expect(await ask()).toBe(401);
  });

  it.concurrent('make one plan and one run of a request that reaches both', async () => {
    const [body, headers] = [{ prompt: 'once', ...inline(step('a', 'make')) }, { 'idempotency-key': unique('key') }];
    const plans = await Promise.all([one, other].map((api) => api.ok('POST', '/v1/projects/analyze', body, headers)));
    expect(plans[1].plan_id).toBe(plans[0].plan_id);
    const ended = await Promise.all([one, other].map((api) => api.run(plans[0])));
    expect(ended.map(({ status, run }) => [status, run.number])).toEqual([
      ['completed', 1],
      ['completed', 1],
    ]);
    const { name } = body.definition.steps[0].with;
    expect(cluster.callsOf('default').filter(({ args }) => args.name === name)).toHaveLength(1);
  });
});

describe('another tenant is served while one floods', () => {
  it("the workers' slots with slow calls", async () => {
    const api = await memberOf('steps');
    const steps = await times(8, (index) => step(`s${index}`, 'make', { hold: 'steps' }, { needs: [] }));
    const plan = await api.approve(await api.analyze(inline(...steps)));
    await api.when(plan, ({ steps }) =>
      steps.every((each) => each.status === 'running' || each.waits_for === 'tenant_limit'),
    );
    await anotherTenantIsServed();
    expect(cluster.callsOf('steps').length).toBeLessThanOrEqual(cluster.workers.length * limits.running_steps);

    release('steps');
    expect((await api.reach(plan)).status).toBe('completed');
    expect(cluster.callsOf('steps')).toHaveLength(8);
  });

  it('Temporal with runs', async () => {
    const api = await memberOf('runs');
    const begin = async (count, hold) => {
      const steps = await times(count, (index) => step(`s${index}`, 'make', { hold }, { needs: [] }));
      return api.approve(await api.analyze(inline(...steps)));
    };
    const inCalls = (plan) => api.when(plan, ({ steps }) => steps.some(({ status }) => status === 'running'));
    // A run that only waits for its tool has no place; one with a further step due has.
    const slow = await times(limits.busy_runs, async () => inCalls(await begin(1, 'runs')));
    const busy = await times(limits.busy_runs, async () => inCalls(await begin(PARALLEL_STEPS + 1, 'runs')));
    const next = await begin(1);
    await anotherTenantIsServed();
    expect((await api.read(next)).status).toBe('approved');

    release('runs');
    for (const plan of [...slow, ...busy, next]) expect((await api.reach(plan)).status).toBe('completed');
  });

  it('the planner with slow drafts', async () => {
    const api = await memberOf('drafts');
    const drafts = times(3, () => api.analyze({ capsule: 'held' }));
    await until('a lookup', () => cluster.callsOf('drafts').length > 0);
    await anotherTenantIsServed();
    expect(cluster.callsOf('drafts')).toHaveLength(limits.drafts);
    release('drafts');
    expect((await drafts).map(({ problems }) => problems)).toEqual([[], [], []]);
  });

  it("an API's pool with requests that wait in Postgres", async () => {
    const api = await memberOf('requests');
    const plans = [];
    while (plans.length <= limits.open_requests) plans.push(await api.analyze(inline(step('a', 'make'))));
    const blocker = new pg.Client({ connectionString: cluster.env.DATABASE_URL });
    await blocker.connect();
    await blocker.query("BEGIN; SELECT FROM project_plans WHERE tenant = 'requests' FOR UPDATE");
    const replies = plans.map((plan) => api.act(plan, 'reject'));
    try {
      expect(refusal(await Promise.race(replies))).toEqual([429, 'rate_limited']);
      const blocked = async () =>
        (await cluster.sql("SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock'")).length;
      await until('its share of the pool', async () => (await blocked()) >= 6);
      expect((await one.analyze(inline(step('a', 'make')))).status).toBe('review');
      expect(await blocked()).toBe(6);
    } finally {
      await blocker.end();
    }
    expect((await Promise.all(replies)).filter(({ status }) => status === 200)).toHaveLength(limits.open_requests);
  });
});

describe('a rolling restart of all four', () => {
  const statusAt = async ({ url }, path) => (await fetch(url + path)).status;

  /** Quick steps and ordinary ones, in a row and side by side. */
  function postings(name) {
    const post = (id, needs, timeout) => ({
      id,
      needs,
      timeout,
      tool: 'ledger.post',
      with: { entry: `${name} ${id}`, before_ms: 400, after_ms: 400 },
    });
    return {
      prompt: name,
      ...inline(post('a', [], '5s'), post('b', ['a'], '5s'), post('c', ['b'], '1m'), post('d', ['b'], '1m')),
    };
  }

  /** One plan after another, each followed to its end by its stream, until `isOver`. */
  async function keepLaunching(url, isOver) {
    const [api, launchgate] = [new Api(url, one.key), new Launchgate({ url, key: one.key })];
    const launched = [];
    while (!isOver()) {
      const plan = await api.approve(await api.analyze(postings(unique('posting'))));
      const events = [];
      for await (const event of launchgate.events(plan.plan_id, { signal: AbortSignal.timeout(60_000) })) {
        events.push(event);
        if (['run.finished', 'step.unknown'].includes(event.type)) break;
      }
      launched.push({ plan, events });
    }
    return launched;
  }

  /** Stops it with a request half sent, a stream open, and an agent waiting. */
  async function restartApi(api) {
    const admin = new Api(api.url, one.key);
    const waiting = await admin.analyze(inline(step('a', 'make')));
    const headers = { authorization: `Bearer ${one.key}` };
    const stream = await fetch(`${api.url}/v1/projects/${waiting.plan_id}/events`, {
      headers: { ...headers, accept: 'text/event-stream' },
    });
    const slow = request(`${api.url}/v1/projects/analyze`, {
      method: 'POST',
      headers: { ...headers, 'content-type': 'application/json' },
    });
    slow.write('{');
    const agent = new Client({ name: 'an agent', version: '1' });
    await agent.connect(new StreamableHTTPClientTransport(new URL('/mcp', api.url), { requestInit: { headers } }));
    const following = await new Promise((resolve) => {
      const answer = agent.callTool(
        { name: 'follow_run', arguments: { plan_id: waiting.plan_id, wait_seconds: 600 } },
        { onprogress: () => resolve({ answer }) },
      );
    });

    await api.signal('SIGTERM');
    await until('not ready', async () => (await statusAt(api, '/readyz')) === 503);
    expect(await stream.text()).toContain('event: plan.created');
    expect((await following.answer).structuredContent.status).toBe('review');
    const [answer] = await once(slow.end(JSON.stringify(postings('late')).slice(1)), 'response');
    expect([answer.statusCode, (await json(answer)).status]).toEqual([201, 'review']);
    expect(await api.exited).toEqual([0, null]);
    await Promise.all([agent.close(), api.start()]);
  }

  async function restartWorker(worker) {
    await until('a call in flight', () => cluster.ledger.openCalls().some(({ caller }) => caller === worker.name));
    await worker.signal('SIGTERM');
    expect(await worker.exited).toEqual([0, null]);
    await worker.start();
    expect(await statusAt(worker, '/readyz')).toBe(200);
  }

  it('under load loses no request and no event, and makes each call once', async () => {
    const balancer = await startLoadBalancer(cluster.apis.map(({ url }) => url));
    let isOver = false;
    const roll = async (services, restart) => {
      for (const service of services) await restart(service);
    };
    const rolling = Promise.all([roll(cluster.apis, restartApi), roll(cluster.workers, restartWorker)]);
    const [launched] = await Promise.all([
      times(2, () => keepLaunching(balancer.url, () => isOver)),
      rolling.finally(() => (isOver = true)),
    ]).finally(balancer.stop);

    expect(balancer.lost).toEqual([]);
    const keys = await one.get('/.well-known/jwks.json');
    for (const { plan, events } of launched.flat()) {
      expectWholeChain(events);
      expect(events.at(-1)).toMatchObject({ type: 'run.finished', data: { status: 'completed' } });
      await verifyReceipt(await other.read(plan, '/receipt'), keys);
    }
    const entries = launched.flat().flatMap(({ plan }) => [...'abcd'].map((id) => `${plan.prompt} ${id}`));
    expect(
      cluster.ledger
        .calls()
        .map(({ entry }) => entry)
        .sort(),
    ).toEqual(entries.sort());
    for (const service of [...cluster.apis, ...cluster.workers])
      expect(cluster.logOf(service).match(/.*"level":"(error|fatal)".*/g)).toBeNull();
  }, 240_000);
});
