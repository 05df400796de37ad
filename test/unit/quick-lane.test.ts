import { afterEach, beforeEach, describe, expect, it, jest } from '@jest/globals';
import { QuickLane } from '../../src/runs/quick-lane.js';

const RUN = { plan_id: 'plan', run: 1 };
const quick = (id, more = {}) => ({ id, title: id, is_quick: true, ...more });
const report = (due, more = {}) => ({ due, look_again: false, is_over: false, ...more });
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Step `n` takes `stepMs`, and frees what `after(n)` says. Each survey gives the next of `surveys`. */
async function drive({ surveys = [report([quick('1')])], after, stepMs = 0, stopsAfter = Infinity }) {
  const ran = [];
  const run = async ({ id }) => (ran.push(id), await pause(stepMs), after(Number(id)));
  const surveyor = { survey: async () => surveys.shift() };
  const steps = {
    run,
    get isStopping() {
      return ran.length >= stopsAfter;
    },
  };
  const driving = new QuickLane(steps, surveyor, async () => 'own').drive(RUN, 'workflow');
  await jest.runAllTimersAsync();
  return { ran, left: await driving };
}
const next = (n) => report([quick(String(n + 1))]);

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

describe('the quick lane', () => {
  it('begins no step after a second', async () => {
    const { ran, left } = await drive({ after: next, stepMs: 300 });
    expect([ran, left.due]).toEqual([['1', '2', '3', '4'], [quick('5')]]);
  });

  it.each([
    ['two steps', report([quick('2'), quick('3')])],
    ['a step with a long timeout', report([{ id: '2', title: '2' }])],
    ['a step in a backoff', report([quick('2', { wait_ms: 100 })])],
    ['a run that is over', report([quick('2')], { is_over: true })],
  ])('leaves %s to the workflow', async (_, found) => {
    expect(await drive({ after: () => found })).toEqual({ ran: ['1'], left: found });
  });

  it.each([
    ['nothing is due', report([])],
    ['the rows may hold more', report([quick('2')], { look_again: true })],
  ])('reads the rows again when %s', async (_, found) => {
    const waiting = report([], { deadline_in_ms: 9000 });
    expect((await drive({ surveys: [report([quick('1')]), waiting], after: () => found })).left).toEqual(waiting);
  });

  it('takes no step in a worker that is stopping', async () => {
    expect((await drive({ after: next, stopsAfter: 0 })).ran).toEqual([]);
  });

  it('hands a step that outlasts three seconds to its own task queue', async () => {
    expect((await drive({ after: next, stepMs: 3001 })).left.due).toEqual([quick('1', { held_by: 'own' })]);
  });

  it('sees such a step to its end where the worker has begun to stop', async () => {
    expect((await drive({ after: next, stepMs: 3001, stopsAfter: 1 })).left.due).toEqual([quick('2')]);
  });

  it('keeps such a step where its task queue could not be opened, and asks again for the next', async () => {
    const queues = [undefined, 'own'];
    const steps = { run: () => pause(3001).then(() => next(1)), isStopping: false };
    const lane = new QuickLane(steps, { survey: async () => report([quick('1')]) }, async () => queues.shift());
    const holders = [];
    for (let lanes = 0; lanes < 2; lanes++) {
      const driving = lane.drive(RUN, 'workflow');
      await jest.runAllTimersAsync();
      holders.push((await driving).due[0].held_by);
    }
    expect(holders).toEqual([undefined, 'own']);
  });
});
