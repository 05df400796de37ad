import { describe, expect, it } from '@jest/globals';
import { LIMITS } from '../../src/domain/limits.js';
import { MOST_DUE } from '../../src/domain/run/messages.js';
import { expectWholeChain, inline, step, stepOf } from '../support/plans.js';
import { rowsRead } from '../support/rows-read.js';
import { System, useSystem } from '../support/system.js';
import { withTemporal } from '../support/temporal.js';
import { until } from '../support/until.js';

const numbers = (count) => Array.from({ length: count }, (_, index) => index);
const echo = (id, args, more = {}) => ({ id, tool: 'widgets.echo', with: args, ...more });
const each = (id, count, more = {}) =>
  echo(id, { n: '${{ item }}' }, { for_each: JSON.stringify(numbers(count)), ...more });
const row = (count) => numbers(count).map((at) => echo(`s${at}`, { n: at > 0 ? `\${{ steps.s${at - 1}.n + 1 }}` : 1 }));

/** Waits without reading the plan, whose view grows with its steps. */
async function finished(system, body) {
  const plan = await system.api.approve(await system.api.analyze(body));
  const hasEnded = async () =>
    (await system.sql('SELECT FROM project_plans WHERE id = $1 AND completed_at IS NOT NULL', [plan.plan_id])).length;
  await withTemporal(system, (client) =>
    until('its workflow', () =>
      client.workflow
        .getHandle(plan.run.workflow_id)
        .result()
        .then(hasEnded, () => false),
    ),
  );
  return system.api.read(plan);
}

/** Of each workflow that the run has had, in order. */
function historiesOf(system, { run: { workflow_id } }) {
  return withTemporal(system, async ({ workflow }) => {
    const histories = [];
    let runId = (await workflow.getHandle(workflow_id).describe()).raw.workflowExecutionInfo.firstRunId;
    while (runId) {
      const handle = workflow.getHandle(workflow_id, runId);
      const [{ events }, { historySize }] = [await handle.fetchHistory(), await handle.describe()];
      const results = events.flatMap((event) => event.activityTaskCompletedEventAttributes?.result.payloads ?? []);
      const largestResult = Math.max(0, ...results.map(({ data }) => data.length));
      histories.push({ length: events.length, bytes: historySize, largestResult });
      runId = events.at(-1).workflowExecutionContinuedAsNewEventAttributes?.newExecutionRunId;
    }
    return histories;
  });
}

/** The sizes at which Temporal begins to warn, a fifth or less of those at which it refuses. */
function expectWellInsideLimits(histories) {
  for (const { length, bytes, largestResult } of histories) {
    expect(length).toBeLessThan(10_240);
    expect(bytes).toBeLessThan(10 * 2 ** 20);
    expect(largestResult).toBeLessThan(256 * 2 ** 10);
  }
}

describe('a large run', () => {
  const system = useSystem({ config: { runs: { parallel_steps: 32 } } });

  it('continues as new, and makes each call once, in order', async () => {
    const plan = await finished(system, inline(...row(360)));
    expect([plan.status, stepOf(plan, 's359').result.payload]).toEqual(['completed', { n: 360 }]);
    expect(system.calls(plan).map(({ args }) => args.n - 1)).toEqual(numbers(360));
    expectWholeChain(await system.api.events(plan));
    const histories = await historiesOf(system, plan);
    expect(histories.length).toBeGreaterThan(1);
    expectWellInsideLimits(histories);
  }, 240_000);

  it('frees more steps at once than a report names, whatever the length of their titles', async () => {
    const count = MOST_DUE + 50;
    const plan = await finished(system, inline(each('first', 2), each('second', count, { title: 'é'.repeat(6000) })));
    const ids = system.calls(plan).map(({ meta }) => meta['launchgate/step_id']);
    expect([plan.status, ids.length, new Set(ids).size]).toEqual(['completed', count + 2, count + 2]);
    expect(ids.slice(0, 2).sort()).toEqual(['main.first.0', 'main.first.1']);
    expectWellInsideLimits(await historiesOf(system, plan));
  }, 240_000);

  it('with more steps in a backoff than a report names still does what is due, and then retries them all', async () => {
    const count = MOST_DUE + 20;
    const fails = { json: JSON.stringify({ isError: true, content: [] }) };
    const failing = { ...each('failing', count), tool: 'widgets.reply', with: fails, on_failure: 'continue' };
    const retry = { attempts: 2, backoff: '8s' };
    const plan = await finished(system, inline({ ...failing, retry }, echo('other', {}, { needs: [] })));
    expect([plan.status, system.calls(plan).length]).toEqual(['completed', 2 * count + 1]);
    expectWellInsideLimits(await historiesOf(system, plan));
  }, 240_000);

  it('gives one result of 600 KB to twelve parallel steps', async () => {
    const users = numbers(12).map((at) =>
      step(`use${at}`, 'make', { text: '${{ steps.big.text }}' }, { needs: ['big'] }),
    );
    const plan = await finished(system, inline(step('big', 'say', { text: 'x', times: 600_000 }), ...users));
    expect(plan.status).toBe('completed');
    expect(system.calls(plan).map(({ args }) => args.text.length)).toEqual([1, ...users.map(() => 600_000)]);
    expectWellInsideLimits(await historiesOf(system, plan));
  });

  it('takes a result of exactly the limit, and fails one a byte larger without calling again', async () => {
    const times = LIMITS.resultBytes - JSON.stringify([{ type: 'text', text: '' }]).length;
    const plan = await finished(
      system,
      inline(
        step('most', 'say', { text: 'x', times }),
        echo('measure', { size: '${{ size(steps.most.text) }}' }),
        step('more', 'say', { text: 'x', times: times + 1 }, { retry: { attempts: 3 }, on_failure: 'continue' }),
      ),
    );
    expect(stepOf(plan, 'most').result.payload.text).toHaveLength(times);
    expect(stepOf(plan, 'measure').result.payload).toEqual({ size: times });
    expect([stepOf(plan, 'more').result.error.code, system.calls(plan).length]).toEqual(['result_too_large', 3]);
  });
});

const half = (id) => echo(id, { n: '${{ item }}' }, { for_each: 'vars.items' });

describe.each([
  ['in a row', { steps: row(LIMITS.steps) }],
  ['side by side', { steps: numbers(LIMITS.steps).map((n) => echo(`s${n}`, { n }, { needs: [] })) }],
  [
    'in one for_each after another',
    { vars: { items: numbers(LIMITS.steps / 2) }, steps: [half('first'), half('second')] },
  ],
])('5,000 steps %s', (_, definition) => {
  const CALLS = 100;

  it('are started and cancelled, and no step reads the rows of all the others, even on new tables', async () => {
    const system = new System();
    try {
      await system.start();
      const plan = await system.api.approve(await system.api.analyze({ definition }));
      await system.untilCalls(plan, CALLS);
      await system.api.do(plan, 'cancel');
      await system.dev.stop();
      // Storing, showing and cancelling the plan pass over its steps some times; one pass for each call is the fault.
      expect(await rowsRead(system.info.database_url)).toBeLessThan((CALLS / 2) * LIMITS.steps);
      expect(await system.sql('SELECT status FROM project_plans')).toEqual([{ status: 'cancelled' }]);
    } finally {
      await system.stop();
    }
  });
});
