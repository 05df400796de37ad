import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { statuses, step, stepOf } from '../support/plans.js';
import { runsOn } from '../support/runs.js';
import { useSystem } from '../support/system.js';
import { withTemporal } from '../support/temporal.js';
import { until } from '../support/until.js';

const TALKING_SERVER = fileURLToPath(new URL('../support/talking-server.js', import.meta.url));

const system = useSystem({
  config: ({ folder }) => ({
    mcpServers: { talking: { command: process.execPath, args: [TALKING_SERVER, folder], protocol: '2026-07-28' } },
  }),
});
const { start, launch, gate, called, whenStep, eventsOf, expectBooksToBalance } = runsOn(system);
const quick = (id, args = {}, more = {}) => step(id, 'make', args, { timeout: '5s', ...more });
const asking = { id: 'go', tool: 'talking.deploy', with: { name: 'shop' }, timeout: '5s' };

/** The task queue of each step that Temporal has dispatched as an ordinary activity. */
const dispatched = (plan) =>
  withTemporal(system, async ({ workflow }) => {
    const { events } = await workflow.getHandle(plan.run.workflow_id).fetchHistory();
    return events
      .flatMap((event) => event.activityTaskScheduledEventAttributes ?? [])
      .filter(({ activityType }) => activityType.name === 'run_step')
      .map(({ taskQueue }) => taskQueue.name);
  });
const ended = async (plan) => {
  await withTemporal(system, ({ workflow }) => workflow.getHandle(plan.run.workflow_id).result());
  return plan;
};
const untilHandedOver = (plan) =>
  until('the hand-over', async () => (await dispatched(plan)).some((queue) => queue.includes('-worker-')));

describe('the quick lane', () => {
  beforeAll(() => launch(quick('connect'), { id: 'too', tool: 'talking.build', with: { lines: [], hold: '.' } }));

  it('makes steps in a row with few activities, and records each by itself', async () => {
    const ids = [...'abcdefghijklmnopqrst'];
    const steps = ids.map((id, at) => quick(id, at > 0 ? { after: `\${{ steps.${ids[at - 1]}.id }}` } : {}));
    const plan = await ended(await launch(...steps));
    expect([plan.status, called(plan)]).toEqual(['completed', ids]);
    const record = (await system.api.events(plan)).filter(({ type }) => type.startsWith('step.'));
    expect(record.map(({ type, data }) => `${type} ${data.step_id}`)).toEqual(
      ids.flatMap((id) => [`step.started main.${id}`, `step.completed main.${id}`]),
    );
    expect((await dispatched(plan)).length).toBeLessThan(ids.length / 2);
  });

  it('is not taken by a step with a longer timeout', async () => {
    const plan = await ended(await launch(quick('a', {}, { timeout: '5001ms' }), step('b', 'make')));
    expect(await dispatched(plan)).toHaveLength(2);
  });

  it('is not taken by steps that can run side by side', async () => {
    const hold = gate();
    const plan = await start(quick('a'), ...[...'bc'].map((id) => quick(id, { hold }, { needs: ['a'] })));
    await system.untilCalls(plan, 3);
    system.write(hold);
    expect((await system.api.reach(plan)).status).toBe('completed');
    expect(await eventsOf(plan, 'step.unknown')).toEqual([]);
  });

  it('starts nothing after a cancel, and records the call in flight', async () => {
    const hold = gate();
    const plan = await start(quick('a', { hold }), quick('b'));
    await system.untilCalls(plan, 1);
    await system.api.do(plan, 'cancel');
    system.write(hold);
    const { steps } = await system.api.reach(await ended(plan), 'cancelled');
    expect([statuses(steps), called(plan)]).toEqual([{ a: 'completed', b: 'cancelled' }, ['a']]);
  });

  it('retries, reconciles and pauses as any step does', async () => {
    const name = gate();
    const reconcile = { tool: 'widgets.look', with: { name }, done_when: 'result.exists' };
    const plan = await launch(
      quick('a', { script: ['error'] }, { retry: { attempts: 2, backoff: '100ms' } }),
      quick('b', { name, script: ['crash'] }, { reconcile }),
      quick('c', { script: ['crash'] }),
      quick('d'),
    );
    expect(statuses(plan.steps)).toEqual({ a: 'completed', b: 'completed', c: 'unknown', d: 'pending' });
    await system.api.reach(await system.api.resolve(plan, 'main.c', { action: 'mark_done' }), 'completed');
    expect(called(plan)).toEqual([...'aabbcd']);
  });

  it('hands a call that waits for a person to the worker that holds it, where there are two', async () => {
    const other = await system.startWorker();
    const plans = await Promise.all([1, 2, 3].map(() => start(asking, quick('after'))));
    await Promise.all(plans.map((plan) => whenStep(plan, 'go', 'waiting')));
    await Promise.all(plans.map(untilHandedOver));
    for (const plan of plans) {
      await system.api.resolve(plan, 'main.go', { action: 'continue', output: { region: 'eu' } });
      expect(stepOf(await system.api.reach(plan, 'completed'), 'go').attempts).toBe(1);
      expect(await eventsOf(plan, 'step.unknown')).toEqual([]);
    }
    expect(await other.stop()).toBe(0);
  });

  it('leaves a call that it has handed over unknown, once its worker is dead', async () => {
    const plan = await start(asking);
    await untilHandedOver(plan);
    await system.restart({ signal: 'SIGKILL' });
    await whenStep(plan, 'go', 'unknown');
    expect(called(plan)).toEqual([]);
    await expectBooksToBalance();
  });
});
