import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { DefaultLogger, Runtime, Worker } from '@temporalio/worker';
import { FIXTURES, fixtureServer } from '../../bench/fixtures/fixture-server.js';
import { WORKFLOW_BUNDLE } from '../../dist/src/app/workflow-bundle.js';
import { digestOf } from '../../src/domain/digest.js';
import { expectWholeChain, statuses } from '../support/plans.js';
import { query, withDatabaseName } from '../support/servers.js';
import { System } from '../support/system.js';

/** An event that shows that a history holds what its name says. */
const HISTORIES = {
  'retry-timer-1': 'TIMER_FIRED',
  'pause-and-signal-1': 'TIMER_CANCELED',
  'parallel-steps-1': 'WORKFLOW_EXECUTION_COMPLETED',
  'continue-as-new-1': 'WORKFLOW_EXECUTION_CONTINUED_AS_NEW',
  'continue-as-new-2': 'WORKFLOW_EXECUTION_COMPLETED',
};

beforeAll(() => void Runtime.install({ logger: new DefaultLogger('ERROR', () => {}), shutdownSignals: [] }));

const replay = (history) =>
  Worker.runReplayHistory({ workflowBundle: { codePath: WORKFLOW_BUNDLE } }, JSON.parse(history));

describe.each(readdirSync(join(FIXTURES, 'releases')))('what %s left', (release) => {
  const file = (name) => readFileSync(join(FIXTURES, 'releases', release, name));
  const unpacked = (name) => gunzipSync(file(`${name}.gz`)).toString();

  describe('in Temporal', () => {
    it.each(Object.entries(HISTORIES))("replays on today's workflow: %s", async (name, event) => {
      const history = unpacked(`${name}.history.json`);
      expect(history).toContain(`EVENT_TYPE_${event}`);
      await expect(replay(history)).resolves.toBeUndefined();
    });

    it('would not replay on a workflow that asks for something else', async () => {
      const history = unpacked('parallel-steps-1.history.json').replaceAll('"run_step"', '"another_activity"');
      await expect(replay(history)).rejects.toMatchObject({ name: 'DeterminismViolationError' });
    });
  });

  describe('in Postgres', () => {
    const { secret_key, password, plans } = JSON.parse(file('plans.json').toString());
    const env = { LAUNCHGATE_SECRET_KEY: secret_key, DATABASE_URL: '' };
    const system = new System({
      env,
      config: ({ path }) => ({ mcpServers: { fixture: fixtureServer(path('mended')) } }),
    });

    beforeAll(async () => {
      const { postgres } = JSON.parse(process.env.LAUNCHGATE_TEST_SERVERS);
      await query(postgres, `CREATE DATABASE restored_${system.name}`);
      env.DATABASE_URL = withDatabaseName(postgres, `restored_${system.name}`);
      await query(env.DATABASE_URL, unpacked('database.sql'));
      // The upgrade follows the dump at once, however old the fixture is.
      await query(
        env.DATABASE_URL,
        `UPDATE project_plan_runs SET attention_since = now() WHERE attention_since IS NOT NULL;
         UPDATE project_plans SET expires_at = now() + interval '1 day' WHERE expires_at IS NOT NULL`,
      );
      await system.start();
    });
    afterAll(() => system.stop());

    const reveal = async (plan) => (await system.api.do(plan, `secrets/${plan.outputs.password.$secret}/reveal`)).value;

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

    it('opens its secrets', async () => {
      expect(await reveal(plans.Amended)).toBe(password);
    });

    it('finishes a paused run, with the tools and the secret that were approved', async () => {
      system.write('mended');
      await system.api.resolve(plans.Paused, 'main.fail_until_mended', { action: 'retry' });
      const done = await system.api.reach(plans.Paused, 'completed');
      expect(done.steps.map(({ attempts }) => attempts)).toEqual([1, 2, 1]);
      expect([done.outputs.password_length, await reveal(done)]).toEqual([password.length, password]);
      expectWholeChain(await system.api.events(done));
    });

    it('undoes what a finished plan made', async () => {
      const undone = await system.api.run(await system.api.do(plans.Amended, 'undo'));
      expect([undone.status, statuses(undone.steps).account]).toEqual(['undone', 'undone']);
    });
  });
});
