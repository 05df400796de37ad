import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { DefaultLogger, Runtime, Worker } from '@temporalio/worker';
import { fixtureConfig, FIXTURES } from '../../bench/fixtures/fixture-server.js';
import { WORKFLOW_BUNDLE } from '../../dist/src/app/workflow-bundle.js';
import { verifyReceipt } from '../../src/audit/verify-receipt.js';
import { digestOf } from '../../src/domain/digest.js';
import { Api } from '../support/api.js';
import { expectWholeChain, statuses } from '../support/plans.js';
import { query, withDatabaseName } from '../support/servers.js';
import { System } from '../support/system.js';

/** What shows that a history holds what its name says. */
const HISTORIES = {
  'retry-timer-1': /TIMER_FIRED/,
  'pause-and-signal-1': /TIMER_CANCELED/,
  'parallel-steps-1': /WORKFLOW_EXECUTION_COMPLETED/,
  'quick-lane-1': /MARKER_RECORDED[^]+"run_step"[^]+MARKER_RECORDED/,
  'quick-lane-hand-over-1': /"launchgate-worker-/,
  'no-worker-1': /"note_no_worker"/,
  'continue-as-new-1': /WORKFLOW_EXECUTION_CONTINUED_AS_NEW/,
  'continue-as-new-2': /WORKFLOW_EXECUTION_COMPLETED/,
  'lookup-1': /"run_lookup"/,
  'schedule-firing-1': /"note_firing"/,
};

beforeAll(() => void Runtime.install({ logger: new DefaultLogger('ERROR', () => {}), shutdownSignals: [] }));

/** Matches what has gained fields since. */
function atLeast(value) {
  if (Array.isArray(value)) return value.map(atLeast);
  if (value === null || typeof value !== 'object') return value;
  return expect.objectContaining(Object.fromEntries(Object.entries(value).map(([key, item]) => [key, atLeast(item)])));
}

describe.each(readdirSync(join(FIXTURES, 'releases')))('what %s left', (release) => {
  const folder = join(FIXTURES, 'releases', release);
  const unpacked = (name) => gunzipSync(readFileSync(join(folder, `${name}.gz`))).toString();

  describe('in Temporal', () => {
    const names = readdirSync(folder).flatMap((file) => /(.+)\.history\.json\.gz$/.exec(file)?.[1] ?? []);
    const history = (name) => unpacked(`${name}.history.json`);
    const errors = new Map();

    beforeAll(async () => {
      const changed = history('parallel-steps-1').replaceAll('"run_step"', '"another_activity"');
      const all = [...names.map((name) => [name, history(name)]), ['changed', changed]];
      const histories = all.map(([workflowId, text]) => ({ workflowId, history: JSON.parse(text) }));
      const options = { workflowBundle: { codePath: WORKFLOW_BUNDLE } };
      for await (const { workflowId, error } of Worker.runReplayHistories(options, histories))
        errors.set(workflowId, error ?? null);
    });

    it.each(names)("replays on today's workflow: %s", (name) => expect(errors.get(name)).toBeNull());

    it.each(Object.entries(HISTORIES))('is what its name says: %s', (name, sign) => {
      expect(sign.test(history(name))).toBe(true);
    });

    it('would not replay on a workflow that asks for something else', () => {
      expect(errors.get('changed')).toMatchObject({ name: 'DeterminismViolationError' });
    });
  });

  describe('in Postgres', () => {
    const { secret_key, password, key, jwks, schedule_id, session_id, plans } = JSON.parse(
      readFileSync(join(folder, 'plans.json'), 'utf8'),
    );
    const reads = JSON.parse(unpacked('reads.json'));
    const env = { LAUNCHGATE_SECRET_KEY: secret_key, DATABASE_URL: '' };
    const system = new System({
      env,
      config: ({ path }) => {
        const { capsules, mcpServers } = fixtureConfig(path('mended'));
        // New plans reach the remote server directly, which spares the test a second worker.
        return { capsules, mcpServers: { ...mcpServers, remote: mcpServers.fixture } };
      },
    });

    beforeAll(async () => {
      const { postgres } = JSON.parse(process.env.LAUNCHGATE_TEST_SERVERS);
      await query(postgres, `CREATE DATABASE restored_${system.name}`);
      env.DATABASE_URL = withDatabaseName(postgres, `restored_${system.name}`);
      await query(env.DATABASE_URL, unpacked('database.sql'));
      // However new the fixture is, its deadlines have passed.
      await query(
        env.DATABASE_URL,
        `UPDATE project_plan_runs SET attention_since = now() - interval '1 year' WHERE attention_since IS NOT NULL;
         UPDATE project_plans SET expires_at = now() - interval '1 year' WHERE expires_at IS NOT NULL`,
      );
      await system.start();
    });
    afterAll(() => system.stop());

    const reveal = async (plan) => (await system.api.do(plan, `secrets/${plan.outputs.password.$secret}/reveal`)).value;
    const resume = (plan) => system.api.do(plan, 'resume', { others: 'not_run' });

    it('has a row in every table', () => {
      const sql = unpacked('database.sql');
      const tables = (pattern) => [...new Set([...sql.matchAll(pattern)].map(([, table]) => table))].sort();
      expect(tables(/^INSERT INTO (\S+)/gm)).toEqual(tables(/^CREATE TABLE (\S+)/gm));
    });

    it('is noticed as a restore, with no command', async () => {
      const holds = Object.fromEntries((await system.api.all('/v1/holds')).map(({ prompt, hold }) => [prompt, hold]));
      const noticed = { restore: 2, reason: expect.stringContaining('another Postgres cluster') };
      expect(holds).toMatchObject({ Held: { restore: 1 }, Paused: noticed, Waiting: noticed, 'In review': noticed });
    });

    it.each(Object.keys(plans))('reads whole after the migrations: %s', async (name) => {
      const { head, steps, ...recorded } = plans[name];
      const plan = await system.api.read(recorded);
      expect(plan).toMatchObject(recorded);
      expect(plan.steps.map(({ id, status, result }) => ({ id, status, payload: result?.payload ?? null }))).toEqual(
        steps,
      );

      const events = await system.api.events(plan);
      expectWholeChain(events);
      expect(events.map(({ hash }) => hash)).toContain(head);
      const { manifest } = await system.api.read(plan, `/revisions/${plan.revision}`);
      expect(manifest && digestOf(manifest)).toBe(plan.digest);
    });

    it.each(Object.keys(reads))('answers as it did: %s', async (path) => {
      const { items, ...rest } = reads[path];
      const list = items && { items: expect.arrayContaining(atLeast(items)) };
      expect(items).not.toEqual([]);
      expect(await system.api.get(path)).toEqual(list ? expect.objectContaining(list) : atLeast(rest));
    });

    it('opens its secrets, its files and its keys', async () => {
      expect(await reveal(plans.Amended)).toBe(password);
      const file = `/v1/projects/${plans['From a capsule'].plan_id}/artifacts/1`;
      expect((await new Api(system.api.url, key).send('GET', file)).text).toBe('a recorded file');
    });

    it('finishes a paused run, with the tools and the secret that were approved', async () => {
      system.write('mended');
      const { run } = await resume(plans.Paused);
      expect(Date.parse(run.fails_at)).toBeGreaterThan(Date.now());
      await system.api.resolve(plans.Paused, 'main.fail_until_mended', { action: 'retry' });
      const done = await system.api.reach(plans.Paused, 'completed');
      expect(done.steps.map(({ attempts }) => attempts)).toEqual([1, 2, 1]);
      expect([done.outputs.password_length, await reveal(done)]).toEqual([password.length, password]);
      expectWholeChain(await system.api.events(done));
    });

    it.each(['Held', 'Waiting'])('finishes a run that waited for a person: %s', async (name) => {
      await resume(plans[name]);
      await system.api.resolve(plans[name], 'main.ask', { action: 'continue' });
      expect((await system.api.reach(plans[name])).status).toBe('completed');
    });

    it.each(['Amended', 'Paused'])('has a receipt that the keys of that time verify: %s', async (name) => {
      const { plan_id } = plans[name];
      expect(await verifyReceipt(await system.api.read({ plan_id }, '/receipt'), jwks)).toMatchObject({ plan_id });
    });

    it('undoes what a finished plan made', async () => {
      await system.api.approve(await system.api.do(plans.Amended, 'undo'));
      const undone = await system.api.reach(await resume(plans.Amended));
      expect([undone.status, statuses(undone.steps).account]).toEqual(['undone', 'undone']);
    });

    it("makes a plan with a schedule's sealed answers", async () => {
      const firing = await system.api.ok('POST', `/v1/schedules/${schedule_id}/trigger`, {});
      const { steps } = await system.api.run(await system.api.read(firing));
      expect(steps[0].result.payload).toEqual({ id: 'made-made-blue', password_length: password.length });
    });

    it('takes the answers of a plan in intake, which stays held and does not expire', async () => {
      const plan = await system.api.do(plans['In intake'], 'intake', { answers: { password, title: 'Third' } });
      expect(plan).toMatchObject({ status: 'review', hold: { restore: 2 }, expires_at: null });
    });

    it('remembers an answer', async () => {
      const { answers } = await system.api.analyze({ capsule: 'recorded' });
      expect(answers.team).toEqual({ value: 'blue', source: 'memory' });
    });

    it('goes on with a session and its diagram', async () => {
      const { plan } = await system.api.ok('POST', `/v1/sessions/${session_id}/messages`, {
        text: 'make the api blue',
      });
      const { diagram_id } = (await system.api.reach(plan, 'completed')).outputs;
      expect((await system.api.get(`/v1/resources?uri=diagram://${diagram_id}`)).version).toBe(3);
    });
  });
});
