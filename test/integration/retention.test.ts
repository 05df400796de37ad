import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import pg from 'pg';
import { TOOL_KEEPERS } from '../../dist/src/app/retention.js';
import { SCHEMA } from '../../dist/src/app/schema.js';
import { Retention } from '../../dist/src/audit/retention.js';
import { Cursors } from '../../dist/src/plans/cursors.js';
import { loadConfig } from '../../dist/src/platform/config/load-config.js';
import { openDatabase } from '../../dist/src/platform/database.js';
import { createLogger } from '../../dist/src/platform/log.js';
import { PACKAGE_ROOT } from '../../src/platform/package-root.js';
import { expectWholeChain, inline, refusal, step, undoable } from '../support/plans.js';
import { useSystem } from '../support/system.js';
import { until } from '../support/until.js';

const retention = { keep_for: '30d' };
const receiver = createServer((_, response) => response.writeHead(503).end());
afterAll(() => void receiver.close());

const system = useSystem({
  capsules: { 'job.yaml': 'keywords: [job]\nsteps: [{ id: make, tool: widgets.make, with: { name: job } }]' },
  config: async () => {
    await once(receiver.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}/`;
    const webhooks = { down: { url, secret: `whsec_${Buffer.alloc(24, 7).toString('base64')}` } };
    return {
      tenants: {
        default: { retention },
        careful: { retention: { ...retention, keep_undoable: true } },
        hooked: { retention, webhooks },
      },
    };
  },
});

/** By the page's own table, so that the page is the decision. */
const FATES = new Map(
  [
    ...readFileSync(join(PACKAGE_ROOT, 'docs/retention.md'), 'utf8').matchAll(
      /^\| (with the plan|when unused|stays|clears itself) +\|([^|]+)\|/gm,
    ),
  ].flatMap(([, fate, names]) => [...names.matchAll(/`(\w+)`/g)].map(([, table]) => [table, fate] as const)),
);
const WITH_THE_PLAN = [...FATES.keys()].filter(
  (table) => FATES.get(table) === 'with the plan' && table !== 'project_plans',
);

let database;
beforeAll(async () => {
  database = await openDatabase(system.info.database_url, SCHEMA, createLogger({ LAUNCHGATE_LOG_LEVEL: 'silent' }));
});
afterAll(() => database.destroy());

async function pass() {
  const config = loadConfig(system.path('launchgate.json'), {});
  const removed = [];
  const remover = new Retention(database, config, ['memory', 'webhook down of hooked'], TOOL_KEEPERS);
  for await (const { plan_id } of remover.removeOld(new AbortController().signal)) removed.push(plan_id);
  return removed;
}

const OLD = "now() - interval '31 days'";
const age = (...plans) =>
  system.sql(
    `UPDATE project_plans SET created_at = date_trunc('second', ${OLD}), updated_at = ${OLD} WHERE id = ANY ($1)`,
    [plans.map(({ plan_id }) => plan_id)],
  );
const previewOf = async (plan, api = system.api, query = '') =>
  (await api.all(`/v1/retention/preview?limit=2${query}`)).find(({ plan_id }) => plan_id === plan.plan_id);
/** Followers take a moment to pass a plan that has just ended. */
const whenKept = (plan, because, api?, query?) =>
  until(`kept because ${because}`, async () => (await previewOf(plan, api, query))?.kept_because === because);
const tablesWith = async ({ plan_id }) => {
  const rows = await system.sql(
    WITH_THE_PLAN.map((table) => `SELECT '${table}' AS name FROM ${table} WHERE plan_id = $1`).join(' UNION '),
    [plan_id],
  );
  return rows.map(({ name }) => name);
};

describe('every table', () => {
  it('has a fate in docs/retention.md', async () => {
    const tables = await system.sql("SELECT relname FROM pg_stat_user_tables WHERE relname <> 'migrations'");
    expect([...FATES.keys()].sort()).toEqual(tables.map(({ relname }) => relname).sort());
  });

  it('goes with the plan exactly if the page says so', async () => {
    const cascading = await system.sql(
      "SELECT conrelid::regclass::text AS name FROM pg_constraint WHERE confrelid = 'project_plans'::regclass AND confdeltype = 'c'",
    );
    expect(cascading.map(({ name }) => name).sort()).toEqual(WITH_THE_PLAN.sort());
  });
});

describe('an old plan', () => {
  it('is shown by the dry run, then goes whole and once, and leaves its head', async () => {
    const json = JSON.stringify({ content: [{ type: 'resource', resource: { uri: 'x:///a.txt', text: 'a file' } }] });
    const [plan, young] = await Promise.all([
      system.api.launch(inline(undoable('a', {}, { sensitive: ['name'] }), step('b', 'reply', { json }))),
      system.api.launch(inline(step('a', 'make'))),
    ]);
    const { plan_id } = plan;
    const head = (await system.api.events(plan)).at(-1);
    await age(plan);
    await whenKept(plan, null);
    expect(system.cli(['retention', 'preview']).stdout).toContain(
      '1 plan would be removed. Of those, 1 could then no longer be undone.',
    );
    expect(await tablesWith(plan)).toEqual(
      expect.arrayContaining(['project_plan_files', 'project_plan_secrets', 'memories']),
    );

    expect((await Promise.all([pass(), pass(), pass()])).flat()).toEqual([plan_id]);
    expect(await tablesWith(plan)).toEqual([]);
    expect(refusal(await system.api.act(plan, 'undo'))).toEqual([404, 'not_found']);
    expect(await system.api.all('/v1/retention/removed')).toMatchObject([
      {
        plan_id,
        status: 'completed',
        event_seq: head.seq,
        head: head.hash,
        undoable_effects: 1,
        reason: 'retention of 30d',
      },
    ]);
    expect(system.cli(['retention', 'removed', plan_id]).stdout).toContain(head.hash);
    expectWholeChain(await system.api.events(young));
    await expect(system.sql('DELETE FROM removed_plans')).rejects.toThrow('is append-only');
  });

  it('leaves a record even when it is deleted by hand, which no other tenant sees', async () => {
    const api = await system.api.as('ana', ['admin'], { tenant: 'manual' });
    const { plan_id } = await api.do(await api.analyze(inline(step('a', 'make'))), 'reject');
    await system.sql('DELETE FROM project_plans WHERE id = $1', [plan_id]);
    expect(await api.all('/v1/retention/removed')).toMatchObject([{ plan_id, reason: 'deleted in SQL by launchgate' }]);
    expect(await system.api.all(`/v1/retention/removed?plan_id=${plan_id}`)).toEqual([]);
  });

  it('goes although another cannot be deleted, which fails the pass by its name', async () => {
    const launch = () => system.api.launch({ capsule: 'job' });
    const [pinned, ...others] = [await launch(), await launch(), await launch()];
    await system.sql(`CREATE TABLE pins AS SELECT '${pinned.plan_id}'::uuid AS id`);
    await system.sql('ALTER TABLE pins ADD FOREIGN KEY (id) REFERENCES project_plans');
    await age(pinned, ...others);
    await system.sql("UPDATE project_plans SET created_at = created_at - interval '1 day' WHERE id = $1", [
      pinned.plan_id,
    ]);
    for (const plan of [pinned, ...others]) await whenKept(plan, null);
    await expect(pass()).rejects.toThrow(`plan ${pinned.plan_id} cannot be removed`);
    expect(await Promise.all(others.map(tablesWith))).toEqual([[], []]);
    await system.sql('DROP TABLE pins');
    expect(await pass()).toEqual([pinned.plan_id]);
  });

  it('stays while something still needs it', async () => {
    const [careful, hooked, forever] = await Promise.all(
      ['careful', 'hooked', 'forever'].map((tenant) => system.api.as('ana', ['admin'], { tenant })),
    );
    const { api } = system;
    const rejected = async (as = api) => as.do(await as.analyze(inline(step('a', 'make'))), 'reject');
    const [amended, unknown, undoablePlan, undelivered, unconfigured, held, drawn, locked] = await Promise.all([
      api.launch(inline(undoable('a'))).then((plan) => api.do(plan, 'undo')),
      api
        .launch(inline(step('a', 'make', { hold: 'never' }, { timeout: '200ms' })))
        .then((plan) => api.do(plan, 'cancel')),
      careful.launch(inline(undoable('a'))),
      ...[hooked, forever, api, api, api].map(rejected),
    ]);
    await system.sql(`UPDATE project_plans SET hold = '{}' WHERE id = $1`, [held.plan_id]);
    await system.sql(
      `INSERT INTO diagram_versions (tenant, diagram_id, version, summary, source, svg, parts, plan_id, created_at)
       VALUES ('default', $1::text::uuid, 1, '', '', '', '{}', $1, ${OLD}), ('default', $1::text::uuid, 2, '', '', '', '{}', 'another', now())`,
      [drawn.plan_id],
    );
    await age(amended, unknown, undoablePlan, undelivered, unconfigured, held, drawn, locked);
    await Promise.all([
      whenKept(unknown, 'a step is unknown'),
      whenKept(undoablePlan, 'it can still be undone', careful),
      whenKept(undelivered, 'a follower has not had all of its events', hooked),
      whenKept(unconfigured, null, forever, '&keep_for=30d'),
      whenKept(held, 'it is held after a restore'),
      whenKept(drawn, 'its diagram is still in use'),
      whenKept(locked, null),
    ]);
    expect(await previewOf(amended)).toBeUndefined();

    const changer = new pg.Client(system.info.database_url);
    await changer.connect();
    await changer.query('BEGIN');
    await changer.query('SELECT FROM project_plans WHERE id = $1 FOR NO KEY UPDATE', [locked.plan_id]);
    expect(await pass().finally(() => changer.end())).toEqual([]);
    expect(await pass()).toEqual([locked.plan_id]);
    expect(refusal(await forever.send('GET', '/v1/retention/preview'))).toEqual([409, 'invalid_state']);
    expect((await forever.send('GET', '/v1/retention/preview?keep_for=6m')).body.detail).toContain('at least 1d');
  });

  it('goes with its session, once that is idle too', async () => {
    const path = `/v1/sessions/${(await system.api.ok('POST', '/v1/sessions', {})).session_id}`;
    const plan = await system.api.ok('POST', `${path}/messages`, { text: 'Do the job' });
    await system.api.do(plan, 'cancel');
    await age(plan);
    await whenKept(plan, 'its session is still in use');
    await system.sql(`UPDATE sessions SET updated_at = ${OLD}`);
    expect(await pass()).toEqual([plan.plan_id]);
    expect((await system.api.send('GET', path)).status).toBe(404);
  });

  it('is removed by the service itself, and its firing stays', async () => {
    const { schedule_id } = await system.api.ok('POST', '/v1/schedules', {
      name: 'job',
      cron: '@yearly',
      capsule: 'job',
    });
    const plan = await system.api.do(await system.api.ok('POST', `/v1/schedules/${schedule_id}/trigger`, {}), 'reject');
    await age(plan);
    await whenKept(plan, null);
    system.write('never');
    await system.restart();
    await until('its removal', () =>
      system.log().includes(`"plan_id":"${plan.plan_id}","msg":"plan removed by retention"`),
    );
    expect(await system.api.all(`/v1/schedules/${schedule_id}/firings`)).toMatchObject([
      { outcome: 'planned', plan_id: null },
    ]);
    expect((await system.api.send('GET', '/metrics')).text).toMatch(/^launchgate_retention_failing 0$/m);
  });
});

it('lets a follower that was away for long read an hour of events at a time, and miss none', async () => {
  const rounds = await database.transaction(async (sql) => {
    // These hide the real tables, whose events cannot be made old.
    await sql.query(`
      CREATE TEMP TABLE event_followers ON COMMIT DROP AS SELECT 'back' AS name, now() - interval '400 days' AS read_until;
      CREATE TEMP TABLE project_plan_cursors (LIKE project_plan_cursors INCLUDING ALL) ON COMMIT DROP;
      CREATE TEMP TABLE project_plan_events ON COMMIT DROP AS
        SELECT (SELECT gen_random_uuid()) AS plan_id, 'default' AS tenant, 'plan.created' AS type, seq,
          date_trunc('second', ${OLD}) + minutes * interval '1 minute' AS at
        FROM (VALUES (1, 0), (2, 59), (3, 60), (4, 31 * 24 * 60 - 1)) event (seq, minutes)`);
    const cursors = new Cursors(sql, { name: 'back' });
    const round = async () => [
      await cursors.catchUp(),
      await sql.query('SELECT seq, last_seq FROM project_plan_cursors'),
    ];
    return [await round(), await round(), await round()];
  });
  expect(rounds).toEqual([
    [true, [{ seq: 0, last_seq: 2 }]],
    [true, [{ seq: 0, last_seq: 3 }]],
    [false, [{ seq: 0, last_seq: 4 }]],
  ]);
});
