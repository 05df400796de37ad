import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { freePort } from '../../src/platform/host/ports.js';
import { inline, stepOf, unique } from '../support/plans.js';
import { startScriptedApi } from '../support/scripted-api.js';
import { query } from '../support/servers.js';
import { useSystem } from '../support/system.js';
import { withTemporal } from '../support/temporal.js';
import { until } from '../support/until.js';

const TOKEN = 'token-of-the-scripted-api';
const TEAM_WORKER = fileURLToPath(new URL('../support/team-worker.js', import.meta.url));
const RETRY = { retry: { attempts: 3, backoff: '10ms' } };
const teamQueue = unique('team');
let api;
let latePort;

const http = (base_url) => ({
  built_in: 'http',
  settings: {
    base_url,
    auth: { bearer: '${API_TOKEN}' },
    tools: {
      make: { method: 'POST', path: '/{name}', effect: 'write', schema: { properties: { size: { type: 'integer' } } } },
      charge: { method: 'POST', path: '/{name}', idempotency_header: 'Idempotency-Key' },
      find: { method: 'GET', path: '/{name}/state', expect: [404] },
    },
  },
});

function postgres(system) {
  const url = new URL(JSON.parse(process.env.LAUNCHGATE_TEST_SERVERS).postgres);
  const password = decodeURIComponent(url.password);
  Object.assign(url, { password: '', pathname: system.name });
  const tools = {
    make_table: { sql: 'CREATE TABLE {name:identifier} (text text, day date DEFAULT {day:literal})' },
    add: { sql: 'INSERT INTO {name:identifier} VALUES ({text}) RETURNING *' },
    add_as_read: { sql: "INSERT INTO {name:identifier} VALUES ('read')", effect: 'read' },
    two: { sql: 'SELECT 1; SELECT 2' },
    slow: { sql: 'SELECT pg_sleep(60) AS slow_tool' },
    many: { sql: "SELECT repeat('x', 1000) FROM generate_series(1, 5000)" },
  };
  return { settings: { url: url.href, password, tools } };
}

const workflow = (type, properties, more = {}) => ({
  workflow: type,
  task_queue: teamQueue,
  schema: { properties },
  ...more,
});

const system = useSystem({
  env: { API_TOKEN: TOKEN },
  async config(system) {
    [api, latePort] = await Promise.all([startScriptedApi(), freePort()]);
    const tools = {
      deploy: workflow('deploy', { service: { type: 'string' }, holds: { type: 'boolean' } }),
      subtract: workflow('subtract', { right: { default: 1 }, left: {} }, { args: ['left', 'right'] }),
    };
    const mcpServers = {
      api: http(api.url),
      late: http(`http://127.0.0.1:${latePort}`),
      postgres: postgres(system),
      temporal: { settings: { tools } },
      nowhere: { built_in: 'temporal', settings: { namespace: 'nowhere', tools } },
      own: { built_in: 'temporal', settings: { tools: { go: { workflow: 'any', task_queue: system.name } } } },
    };
    return { mcpServers };
  },
});
afterAll(() => api.stop());

const call = (tool, args = {}, more = {}) => ({ id: 'it', tool, with: args, ...more });
const start = async (...steps) => system.api.approve(await system.api.analyze(inline(...steps)));
const stepAfter = async (...steps) => stepOf(await system.api.reach(await start(...steps)), 'it');
const problemsOf = async (step) =>
  (await system.api.analyze(inline(step))).problems.map(({ message }) => message).join();

describe('http', () => {
  /** A step against a path of its own that gives these replies, and the requests that arrived there. */
  async function meeting(replies, tool, more = {}) {
    const name = unique('thing');
    api.script(`/${name}`, ...replies);
    return { ...(await stepAfter(call(tool, { name }, more))), requests: api.requestsTo(`/${name}`) };
  }

  it.concurrent('makes the declared request, with its credential', async () => {
    const { result, requests } = await meeting([201], 'api.make');
    expect(result.payload).toEqual({ status: 201, body: { said: 201 }, headers: {} });
    expect(requests).toMatchObject([{ method: 'POST', body: '{}', headers: { authorization: `Bearer ${TOKEN}` } }]);
  });

  it.concurrent('refuses, before approval, an argument that was not declared or does not fit', async () => {
    expect(await problemsOf(call('api.make', { name: 'a', admin: true }))).toContain('"admin" is unknown');
    expect(await problemsOf(call('api.make', { name: 'a', size: 'big' }))).toContain('"size" must be integer');
  });

  it.concurrent.each(['reset', 504])('never repeats a write that met %s, whatever retry says', async (reply) => {
    const { status, requests } = await meeting([reply], 'api.make', RETRY);
    expect([status, requests.length]).toEqual(['unknown', 1]);
  });

  it.concurrent('does not repeat a write whose answer is too large', async () => {
    const { result, requests } = await meeting(['huge'], 'api.make', RETRY);
    expect([result.error.code, requests.length]).toEqual(['invalid_result', 1]);
  });

  it.concurrent("retries the API's own error, and masks its credential there", async () => {
    const { result, requests } = await meeting([500, 500, [401, {}, `bad token ${TOKEN}`]], 'api.make', RETRY);
    expect([result.error.message, requests.length]).toEqual(['POST /{name} answered HTTP 401: bad token [secret]', 3]);
  });

  it.concurrent('repeats a lost request under the same idempotency key', async () => {
    const { status, requests } = await meeting(['reset'], 'api.charge');
    const [first, second] = requests.map(({ headers }) => headers['idempotency-key']);
    expect([status, second]).toEqual(['completed', first]);
    expect(first).toMatch(/^\w{32}$/);
  });

  it.concurrent('settles a lost answer by a look that may say 404', async () => {
    const name = unique('thing');
    api.script(`/${name}`, 'reset');
    api.script(`/${name}/state`, 404);
    const reconcile = { tool: 'api.find', with: { name }, done_when: 'result.status == 200' };
    const { status } = await stepAfter(call('api.make', { name }, { reconcile, timeout: '3s' }));
    expect([status, api.requestsTo(`/${name}`).length, api.requestsTo(`/${name}/state`).length]).toEqual([
      'completed',
      1,
      2,
    ]);
  });

  it.concurrent('waits for an API that is down or busy, with no retry declared', async () => {
    const plan = await start(call('late.make', { name: 'late' }));
    await system.api.when(plan, (now) => stepOf(now, 'it').next_try_at);
    const late = await startScriptedApi(latePort);
    late.script('/late', 429);
    const { status } = await system.api.reach(plan).finally(() => late.stop());
    expect([status, late.requests.length]).toEqual(['completed', 2]);
  });
});

describe('postgres', () => {
  it.concurrent('keeps a value a value, and lets a read tool change nothing', async () => {
    const [name, text] = ['odd"; DROP TABLE api_keys; --', "'); DROP TABLE api_keys; --"];
    const made = call('postgres.make_table', { name, day: '2027-01-31' }, { id: 'table' });
    const { result } = await stepAfter(made, call('postgres.add', { name, text }));
    expect(result.payload).toEqual({ rows: [{ text, day: '2027-01-31' }], count: 1 });
    expect((await stepAfter(call('postgres.add_as_read', { name }))).result.error.message).toContain('read-only');
    expect(await system.sql(`SELECT text FROM "${name.replace('"', '""')}"`)).toEqual([{ text }]);
  });

  it.concurrent('takes one statement, and a bounded answer', async () => {
    expect((await stepAfter(call('postgres.two'))).result.error.message).toContain('multiple commands');
    expect((await stepAfter(call('postgres.many'))).result.error.message).toContain('larger than 4 MiB');
  });

  it.concurrent('never repeats a statement whose connection was cut', async () => {
    const plan = await start(call('postgres.slow', {}, RETRY));
    const cut = `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                 WHERE datname = current_database() AND application_name = 'launchgate tool' AND wait_event = 'PgSleep'`;
    await until('the statement', async () => (await query(system.info.database_url, cut)).length > 0);
    expect(stepOf(await system.api.reach(plan), 'it')).toMatchObject({ status: 'unknown', attempts: 1 });
  });
});

describe('temporal', () => {
  beforeAll(() => system.spawn([TEAM_WORKER, system.info.temporal_address, teamQueue], 'team worker ready'));
  const describeWorkflow = (id) => withTemporal(system, (client) => client.workflow.getHandle(id).describe());

  it.concurrent('passes arguments by position, and returns the result', async () => {
    const { result } = await stepAfter(call('temporal.subtract', { left: 10 }));
    expect(result.payload.result).toBe(9);
    expect(await describeWorkflow(result.payload.workflow_id)).toMatchObject({
      type: 'subtract',
      taskQueue: teamQueue,
    });
  });

  it.concurrent('waits for the same workflow on each try, and shows it on the step', async () => {
    const plan = await start(call('temporal.deploy', { service: 'api', holds: true }, { timeout: '3s' }));
    const again = await system.api.when(plan, (now) => stepOf(now, 'it').attempts > 1 && stepOf(now, 'it').progress);
    const [id] = /launchgate-deploy-\w+/.exec(stepOf(again, 'it').progress.lines[0]);
    await withTemporal(system, (client) => client.workflow.getHandle(id).signal('release'));
    const { result } = stepOf(await system.api.reach(plan, 'completed'), 'it');
    expect(result.payload).toEqual({ workflow_id: id, result: { deployed: 'api' } });
    expect((await describeWorkflow(id)).memo.launchgate).toMatchObject({ plan_id: plan.plan_id, step_id: 'main.it' });
  });

  it.concurrent('starts a failed workflow again only for an amendment', async () => {
    const failureIn = (plan) =>
      /^Workflow (\S+) failed: the canary is unhealthy/.exec(stepOf(plan, 'it').result.error.message)[1];
    const plan = await system.api.reach(await start(call('temporal.deploy', { service: 'broken' })));
    const { runId } = await describeWorkflow(failureIn(plan));
    await system.api.resolve(plan, 'main.it', { action: 'retry' });
    const retried = await system.api.when(
      plan,
      (now) => stepOf(now, 'it').attempts === 2 && now.status === 'needs_attention',
    );
    expect((await describeWorkflow(failureIn(retried))).runId).toBe(runId);
    expect(failureIn(await system.api.run(await system.api.do(plan, 'amend')))).not.toBe(failureIn(plan));
  });

  it.concurrent("names a namespace that does not exist, and keeps off the service's own queue", async () => {
    const { result } = await stepAfter(call('nowhere.subtract', { left: 1 }));
    expect(result.error).toMatchObject({ code: 'tool_error', message: expect.stringContaining('nowhere') });
    expect(await problemsOf(call('own.go'))).toContain("task_queue: is Launchgate's own");
  });
});
