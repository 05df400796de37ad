import { cpSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { backUp } from '../../dist/src/app/backup/backup.js';
import { holdAfterRestore, lift, plansOn } from '../../dist/src/app/backup/holds.js';
import { restore } from '../../dist/src/app/backup/restore.js';
import { startPostgres } from '../../dist/src/app/embedded/postgres.js';
import { withDatabase } from '../../dist/src/app/maintenance.js';
import { createLogger } from '../../dist/src/platform/log.js';
import { RestoreWatch } from '../../dist/src/runs/restore-watch.js';
import { runProgram } from '../../src/platform/host/run-program.js';
import { giveToServers, removeDataDir } from '../../src/platform/host/server-folder.js';
import { expectWholeChain, inline, refusal, statuses, step, undoable, unique } from '../support/plans.js';
import { FAILS, runsOn } from '../support/runs.js';
import { query, withDatabaseName } from '../support/servers.js';
import { useSystem } from '../support/system.js';
import { withTemporal } from '../support/temporal.js';
import { until } from '../support/until.js';

const system = useSystem({
  capsules: { 'job.yaml': 'steps: [{ id: make, tool: widgets.make, with: { name: job } }]' },
  config: {
    tenants: {
      default: { policy: { rules: [{ when: "capsule == 'job'", then: 'auto_approve' }] } },
      pair: { policy: { approvals: 2 } },
    },
  },
});
const { start, launch, called, eventsOf, whenStep, undo, expectBooksToBalance } = runsOn(system);
const { postgres } = JSON.parse(process.env.LAUNCHGATE_TEST_SERVERS);

const GATE = { hold: 'gate' };
const confirm = { id: 'ask', confirm: { prompt: 'Go on?' } };
const file = () => system.path('backup.dump');
const placeOf = (DATABASE_URL?, dataDir = system.path('data')) => ({ dataDir, env: { DATABASE_URL } });
const resume = async (plan, body = {}) => system.api.reach(await system.api.do(plan, 'resume', body));
const job = () =>
  system.api.ok('POST', '/v1/projects/analyze', { prompt: 'Job', capsule: 'job' }, { 'idempotency-key': 'once' });

async function newDatabase() {
  const name = unique('restored').replace('-', '_');
  await query(postgres, `CREATE DATABASE ${name}`);
  return withDatabaseName(postgres, name);
}

const plans: Record<string, { plan_id: string; digest: string }> = {};
let pair, schedule, printed, callsAtRestore;

beforeAll(async () => {
  const { api } = system;
  const name = unique('d');
  const reconcile = { tool: 'widgets.look', with: { name }, done_when: 'result.exists' };
  pair = [await api.as('ana', ['admin'], { tenant: 'pair' }), await api.as('ben', ['admin'], { tenant: 'pair' })];
  schedule = await api.ok('POST', '/v1/schedules', { name: 'yearly', cron: '@yearly', capsule: 'job' });
  const drafts = {
    checked: [
      ...[step('a', 'make'), step('b', 'make', GATE), step('c', 'make', {}, { timeout: '5s' })],
      ...[step('d', 'make', { name }, { reconcile, timeout: '5s' }), step('e', 'put'), step('f', 'echo')],
    ],
    told: [
      undoable('a', GATE),
      undoable('b', { name: 'after-${{ steps.a.id }}' }),
      step('c', 'make'),
      step('d', 'echo'),
    ],
    rolledBack: [undoable('a'), step('b', 'make', { ...FAILS, ...GATE }, { on_failure: 'undo' })],
    asking: [confirm, step('a', 'make')],
    undone: [undoable('a', {}, { sensitive: ['name'] })],
    finished: [undoable('a')],
    approved: [step('a', 'make'), step('b', 'make')],
    untouched: [step('a', 'make')],
  };
  for (const [key, steps] of Object.entries(drafts)) plans[key] = await api.analyze(inline(...steps));
  plans.paired = await pair[0].analyze(inline(step('a', 'make', GATE), step('b', 'make')));
  for (const each of pair) await each.approve(plans.paired);
  const { checked, told, rolledBack, asking, undone, approved, paired } = plans;
  for (const plan of [checked, told, rolledBack, asking, undone]) await api.approve(plan);
  await api.run(plans.finished);
  await Promise.all([checked, rolledBack].map((plan) => system.untilCalls(plan, 2)));
  await Promise.all([system.untilCalls(told, 1), system.untilCalls(paired, 1), api.reach(asking), api.reach(undone)]);

  printed = { backup: system.cli(['backup', 'backup.dump']) };

  system.write('gate');
  await Promise.all([api.run(approved), undo(undone), job().then((plan) => api.reach(plan)), pair[0].reach(paired)]);
  await Promise.all([checked, told, rolledBack].map((plan) => api.reach(plan)));
  await system.dev.stop();
  callsAtRestore = system.calls().length;

  const DATABASE_URL = await newDatabase();
  printed.restore = system.cli(['restore', 'backup.dump'], { DATABASE_URL });
  await system.restart({ env: { DATABASE_URL } });
}, 240_000);

describe('a backup taken while runs are under way', () => {
  it('is private, and says what it lacks', () => {
    expect(printed.backup).toMatchObject({
      status: 0,
      stdout: `${file()}\n`,
      stderr: expect.stringContaining('secret key'),
    });
    expect(statSync(file()).mode & 0o777).toBe(0o600);
  });

  it('comes back with every unfinished plan held, the reason in sight, and nothing called', async () => {
    expect(printed.restore.stdout).toContain('Restore 1: 7 plans held, and 1 schedule paused.\n2 keys valid');
    const { undone, finished, paired, ...held } = plans;
    const ids = Object.values(held).map(({ plan_id }) => plan_id);
    const inbox = (await system.api.all('/v1/inbox')).filter(({ waits_for }) => waits_for.includes('release'));
    for (const list of [inbox, await system.api.all('/v1/holds')])
      expect(list.map(({ plan_id }) => plan_id).sort()).toEqual(ids.sort());

    const plan = await system.api.read(plans.checked);
    const reason = expect.stringContaining('restored from backup.dump. Its steps may have run since.');
    expect(plan).toMatchObject({
      status: 'needs_attention',
      run: { state: 'interrupted' },
      hold: { restore: 1, reason },
    });
    expect(plan.allowed.actions).toEqual(['cancel', 'resume']);
    expect(refusal(await system.api.act(plans.asking, 'undo'))).toEqual([409, 'invalid_state']);
    expect((await eventsOf(plan, 'plan.held')).map(({ data }) => data)).toEqual([{ restore: 1, reason }]);
    expect(await system.api.read(plans.approved)).toMatchObject({ status: 'review', expires_at: null });
    expect(system.cli(['show', plan.plan_id]).stdout).toMatch(/Held after restore 1\n.*restored from backup\.dump/);
    expect((await system.api.send('GET', '/metrics')).text).toContain('launchgate_plans_held_after_restore 7');
    expect(system.calls()).toHaveLength(callsAtRestore);
  });
});

describe('a held plan', () => {
  it.concurrent('asks about each write that may have run, and repeats only what is safe to repeat', async () => {
    const plan = plans.checked;
    await system.api.do(plan, 'resume');
    for (const id of ['b', 'c']) {
      await whenStep(plan, id, 'unknown');
      await system.api.resolve(plan, `main.${id}`, { action: 'mark_done' });
    }
    expect((await system.api.reach(plan, 'completed')).hold).toBeNull();
    const tools = system.calls(plan).map(({ tool }) => tool);
    expect(tools).toEqual(['make', 'make', 'make', 'make', 'put', 'echo', 'look', 'put', 'echo']);
  });

  it.concurrent('takes the steps that are done with their results, and holds a later undo again', async () => {
    const plan = plans.told;
    const stray = await system.api.act(plan, 'resume', { done: [{ step_id: 'main.z' }] });
    expect([stray.status, stray.body.errors[0].field]).toEqual([422, 'done.0.step_id']);
    const done = [
      { step_id: 'main.b', output: { id: 'the-second' } },
      { step_id: 'main.a', output: { id: 'the-first' } },
    ];
    expect((await resume(plan, { done, others: 'done' })).status).toBe('completed');
    expect(called(plan)).toEqual(['a', 'b', 'c', 'd', 'd']);

    expect((await undo(plan)).hold.reason).toContain('may have been amended, undone');
    expect((await resume(plan, { others: 'not_run' })).status).toBe('undone');
    expect(
      system
        .calls(plan)
        .slice(5)
        .map(({ args }) => args.name),
    ).toEqual(['the-second', 'the-first']);
  });

  it.concurrent('does not roll back on a guess what may have been rolled back', async () => {
    const plan = plans.rolledBack;
    await system.api.do(plan, 'resume');
    await whenStep(plan, 'b', 'unknown');
    expect((await system.api.resolve(plan, 'main.b', { action: 'fail' })).hold).not.toBeNull();
    expect((await resume(plan, { others: 'done' })).status).toBe('undone');
    expect(called(plan)).toEqual(['a', 'b', 'a@1']);
  });

  it.concurrent('that was in review starts its run held', async () => {
    const plan = plans.approved;
    expect(refusal(await system.api.act(plan, 'resume'))).toEqual([409, 'invalid_state']);
    expect(await system.api.approve(plan)).toMatchObject({ status: 'needs_attention', run: { state: 'interrupted' } });
    const { status } = system.cli(['resume', plan.plan_id, '--done', 'main.a={"id": "x=1"}', '--done', 'main.b']);
    const { steps } = await system.api.reach(plan, 'completed');
    expect([status, ...steps.map(({ result }) => result.payload)]).toEqual([0, { id: 'x=1' }, {}]);
    expect(called(plan)).toEqual(['a', 'b']);
  });

  it.concurrent('takes as many people to call a step done as it took to approve it', async () => {
    const say = (api) => api.do(plans.paired, 'resume', { others: 'done' });
    expect((await say(pair[0])).hold.resume_votes).toEqual(['ana']);
    expect((await say(pair[0])).hold.resume_votes).toEqual(['ana']);
    expect((await say(pair[1])).hold).toBeNull();
    await pair[0].reach(plans.paired, 'completed');
    expect(called(plans.paired)).toEqual(['a', 'b']);
  });
});

describe('after a restore', () => {
  it('holds the undo of a plan that had finished', async () => {
    expect((await undo(plans.undone)).hold).not.toBeNull();
    await system.api.do(plans.undone, 'resume');
    await whenStep(plans.undone, 'a@1', 'unknown');
    expect(called(plans.undone)).toEqual(['a', 'a@1']);
  });

  it('holds a request that needs no person and whose Idempotency-Key may be forgotten', async () => {
    const again = await job();
    expect(again.hold.reason).toContain('Idempotency-Key');
    expect((await system.api.do(again, 'cancel')).status).toBe('cancelled');
    expect(system.calls(again)).toEqual([]);
  });

  it('resumes the rest, and the schedules, in bulk', async () => {
    const path = `/v1/schedules/${schedule.schedule_id}`;
    expect((await system.api.get(path)).paused).toBe(true);
    expect((await system.api.all(`${path}/firings`))[0].reason).toContain('after restore 1');
    const { status, stdout } = system.cli(['holds', 'resume', '--others', 'not_run', '--schedules']);
    expect([status, stdout]).toEqual([0, 'Resumed 3 plans and 1 schedule.\n']);
    expect([await system.api.all('/v1/holds'), (await system.api.get(path)).paused]).toEqual([[], false]);
    expect((await system.api.run(plans.untouched)).status).toBe('completed');
  });

  it('has repeated no effect, and every chain is whole', async () => {
    const effects = system.calls().filter(({ tool, took_effect }) => took_effect && ['make', 'drop'].includes(tool));
    const names = effects.map(({ tool, args }) => `${tool} ${args.name}`);
    expect(names).toEqual([...new Set(names)]);
    await expectBooksToBalance();
    expectWholeChain(await pair[0].events(plans.paired));
  });
});

describe('a restore that nobody announces', () => {
  it('is noticed when Temporal has seen a run end and Postgres has not, and can be waved through', async () => {
    const plan = await launch(confirm, step('a', 'make'));
    const undoing = await system.api.do(plans.finished, 'undo');
    const setState = (state) =>
      system.sql('UPDATE project_plan_runs SET state = $2 WHERE plan_id = $1', [plan.plan_id, state]);
    // A commit that the workflow hears of, and that is then lost.
    await setState('finished');
    await withTemporal(system, async (client) => {
      await client.workflow.getHandle(plan.run.workflow_id).signal('look_again');
      await client.workflow.result(plan.run.workflow_id);
    });
    await setState('live');
    const reason = expect.stringContaining('Temporal has seen more');
    for (const each of [plan, plans.asking, undoing])
      expect((await system.api.when(each, ({ hold }) => hold)).hold).toMatchObject({ restore: 2, reason });
    // Its undo may have been made before the first restore, which lost something.
    expect((await system.api.approve(undoing)).hold.restore).toBe(1);

    const place = placeOf(system.info.database_url);
    await expect(lift(1, 'no loss', place)).rejects.toThrow('Restore 2 came later');
    expect(system.cli(['holds', 'lift', '2', '--reason', 'no loss']).stdout).toContain(
      '3 plans released, and 1 schedule resumed',
    );
    expect((await system.api.read(undoing)).run.state).toBe('interrupted');
    await system.api.resolve(plan, 'main.ask', { action: 'continue' });
    expect(statuses((await system.api.reach(plan, 'completed')).steps)).toEqual({ ask: 'completed', a: 'completed' });
  });

  it('can be announced, with the keys revoked', async () => {
    const place = placeOf(system.info.database_url);
    const before = (await system.api.read(plans.finished)).hold;
    const placed = await holdAfterRestore('to noon', { ...place, revokeKeys: true });
    expect(placed).toMatchObject({ restore: 3, keys: 2 });
    expect((await system.api.read(plans.asking)).hold.reason).toContain('(to noon)');
    expect((await pair[0].send('GET', '/v1/holds')).status).toBe(401);

    // A plan that was held already waits out the calls of this lost time too.
    const { hold } = await system.api.read(plans.finished);
    expect([hold.restore, hold.since > before.since]).toEqual([1, true]);
    expect((await eventsOf(plans.finished, 'plan.held')).map(({ data }) => data.restore)).toEqual([2, 1, 3]);
    await expect(lift(2, 'again', place)).rejects.toThrow('Restore 3 came later');
  });

  it('is noticed when Temporal asks for a step that the rows show as blocked', async () => {
    const failing = step('a', 'make', { script: Array(10).fill('error') }, { retry: { attempts: 10, backoff: '1s' } });
    const plan = await start(failing);
    const block =
      "UPDATE project_plan_tasks SET state = 'blocked' WHERE plan_id = $1 AND state = 'ready' AND attempts > 0 RETURNING id";
    await until('a backoff', async () => (await system.sql(block, [plan.plan_id])).length > 0);
    expect((await system.api.when(plan, ({ hold }) => hold)).hold.restore).toBe(4);
  });
});

describe('restore refuses, and changes nothing,', () => {
  let empty;
  beforeAll(async () => void (empty = await newDatabase()));
  const refuses = async (name, message, place = placeOf(empty)) => {
    await expect(restore(system.path(name), place)).rejects.toThrow(message);
    expect(await query(empty, 'SELECT FROM pg_stat_user_tables')).toEqual([]);
  };
  const dumpOf = async (name, statement) => {
    const url = await newDatabase();
    await query(
      url,
      `CREATE TABLE project_plans (); CREATE TABLE migrations (id int, timestamp bigint, name text); ${statement}`,
    );
    await backUp(system.path(name), placeOf(url));
  };

  it('a database that holds plans', () => refuses('backup.dump', 'holds plans', placeOf(system.info.database_url)));
  it('a file that is missing', () => refuses('none.dump', 'Cannot read'));
  it('a file that is no dump', () => refuses('launchgate.json', 'is not a backup'));
  it('without the secret key', () =>
    refuses('backup.dump', 'a key that is not here', placeOf(empty, system.path('keyless'))));

  it.each([
    ['cut short', (bytes) => bytes.subarray(0, -200), 'is damaged or cut short'],
    ['of a newer format', (bytes) => bytes.fill(99, 6, 7), 'a newer pg_dump'],
  ])('a dump that is %s', async (name, spoil, message) => {
    writeFileSync(system.path(name), spoil(readFileSync(file())));
    await refuses(name, message);
  });

  it.each([
    ["another program's", "(1, 1, 'Users1')", 'some other database'],
    ["a newer version's", "(1, 1, 'PlansRunsAndKeys1798156800000'), (2, 2, 'Future2')", 'a newer Launchgate'],
  ])('%s dump', async (name, rows, message) => {
    await dumpOf(name, `INSERT INTO migrations VALUES ${rows}`);
    await refuses(name, message);
  });
});

describe('a backup', () => {
  it('overwrites no file', () => expect(backUp(file(), placeOf(system.info.database_url))).rejects.toThrow('exists'));

  it('goes into a database that has only been migrated', async () => {
    const name = unique('restored').replace('-', '_');
    await query(postgres, `CREATE DATABASE ${name} TEMPLATE migrated`);
    expect(await restore(file(), placeOf(withDatabaseName(postgres, name)))).toMatchObject({ restore: 1, plans: 7 });
  });
});

describe("a data folder's own Postgres", () => {
  const dataDir = () => system.path('other');
  const cluster = (...parts) => join(dataDir(), 'postgres', 'data', ...parts);
  let server;
  afterAll(async () => {
    await server?.stop();
    await removeDataDir(dataDir());
  });

  it('is made by a restore, and backed up while dev is not running', async () => {
    cpSync(system.path('data', 'keys.json'), join(dataDir(), 'keys.json'));
    await runProgram('chmod', ['711', dataDir()]);
    const place = placeOf(undefined, dataDir());
    expect(await restore(file(), place)).toMatchObject({ plans: 7 });
    expect(await backUp(system.path('second.dump'), place)).toBeGreaterThan(statSync(file()).size / 2);
  });

  it('is not used again by a running process until a failover or a snapshot is on the record', async () => {
    server = await startPostgres(dataDir());
    const env = { DATABASE_URL: server.url, LAUNCHGATE_LOG_LEVEL: 'silent' };
    const withOwnPool = (work) => withDatabase(env, (own) => work(plansOn(own, placeOf(server.url, dataDir()))));
    await withDatabase(env, async (database) => {
      const watch = new RestoreWatch(database, withOwnPool, createLogger(env));
      await watch.start();
      // Only the check of each new connection is left.
      await watch.stop();
      const causesAfter = async (whileDown, onceUp?) => {
        await server.stop();
        await whileDown();
        server = await startPostgres(dataDir());
        await onceUp?.();
        const rows = await database.query(
          'SELECT cause FROM restores WHERE number > 1 AND held_at IS NOT NULL ORDER BY number',
        );
        return rows.map(({ cause }) => cause);
      };
      const copy = (from, to) => runProgram('rm', ['-rf', to]).then(() => runProgram('cp', ['-a', from, to]));
      const snapshot = system.path('snapshot');
      const write = () => query(server.url, 'CREATE TABLE later AS SELECT generate_series(1, 10000)');
      const shorter = expect.stringContaining('shorter');

      expect(await causesAfter(() => copy(cluster(), snapshot), write)).toEqual([]);
      expect(await causesAfter(() => copy(snapshot, cluster()))).toEqual([shorter]);
      const asStandby = async () => {
        writeFileSync(cluster('standby.signal'), '');
        await giveToServers(cluster('standby.signal'));
      };
      const promote = () => query(server.url, 'SELECT pg_promote()');
      expect(await causesAfter(asStandby, promote)).toEqual([shorter, expect.stringContaining('another timeline')]);
    });
  });
});
