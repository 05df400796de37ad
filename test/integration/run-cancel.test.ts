import { describe, expect, it } from '@jest/globals';
import { Client, Connection } from '@temporalio/client';
import { inline, refusal, statuses, step, stepOf, undoable, unique } from '../support/plans.js';
import { FAILS, runsOn } from '../support/runs.js';
import { useSystem } from '../support/system.js';
import { until } from '../support/until.js';

const system = useSystem({ worker: false });
const { start, launch, gate, called, whenStep, eventsOf, expectBooksToBalance } = runsOn(system);

const cancel = (plan) => system.api.do(plan, 'cancel', { reason: 'second thoughts' });

async function withWorkflow(plan, work) {
  const connection = await Connection.connect({ address: system.info.temporal_address });
  try {
    return await work(new Client({ connection }).workflow.getHandle(plan.run.workflow_id));
  } finally {
    await connection.close();
  }
}

describe('before a worker has taken a run', () => {
  it('it can be cancelled, or terminated and resumed, even if it has nothing to do', async () => {
    const cancelled = await cancel(await start(step('a', 'make')));
    expect([cancelled.status, statuses(cancelled.steps)]).toEqual(['cancelled', { a: 'cancelled' }]);

    const hold = gate();
    const plans = [await start(step('a', 'make', { hold })), await start(step('a', 'make', {}, { when: 'false' }))];
    for (const plan of plans) {
      await until('the workflow', async () => {
        const query = 'SELECT FROM project_plan_runs WHERE plan_id = $1 AND wakes = wakes_delivered';
        return (await system.sql(query, [plan.plan_id])).length > 0;
      });
      await withWorkflow(plan, (handle) => handle.terminate());
    }
    for (const plan of plans) {
      await system.api.reach(plan, 'needs_attention');
      await system.api.do(plan, 'resume');
    }

    await system.startWorker();
    const [busy, idle] = plans;
    const running = await whenStep(busy, 'a', 'running');
    expect([running.status, running.run.fails_at]).toEqual(['executing', null]);
    system.write(hold);
    for (const plan of [busy, idle]) await system.api.reach(plan, 'completed');
    expect(called(cancelled)).toEqual([]);
  });
});

describe('cancel', () => {
  it.concurrent('in a backoff ends the run and its workflow at once', async () => {
    const plan = await start(step('a', 'make', FAILS, { retry: { attempts: 2, backoff: '1h' } }), step('b', 'make'));
    await system.api.when(plan, (now) => stepOf(now, 'a').next_try_at);
    const ended = await cancel(plan);
    expect([ended.status, statuses(ended.steps)]).toEqual(['cancelled', { a: 'cancelled', b: 'cancelled' }]);
    expect([await withWorkflow(plan, (handle) => handle.result()), called(plan)]).toEqual(['cancelled', ['a']]);
    expect(await eventsOf(plan, 'run.stopping')).toMatchObject([
      { actor: 'admin', data: { goal: 'cancel', reason: 'second thoughts' } },
    ]);
  });

  it.concurrent('in a call records how it ended, and starts nothing further', async () => {
    const hold = gate();
    const retry = { attempts: 3, backoff: '1ms' };
    const modules = [
      { id: 'good', steps: [undoable('s', { hold })] },
      { id: 'bad', steps: [step('s', 'make', { ...FAILS, hold }, { retry, on_failure: 'undo' })] },
      { id: 'later', depends_on: ['good'], steps: [step('s', 'make')] },
    ];
    const plan = await system.api.approve(await system.api.analyze({ definition: { modules } }));
    await system.untilCalls(plan, 2);
    expect((await cancel(plan)).status).toBe('executing');
    expect(refusal(await system.api.act(plan, 'undo'))).toEqual([409, 'invalid_state']);
    system.write(hold);
    const ended = await system.api.reach(plan);
    expect([ended.status, statuses(ended.steps), statuses(ended.modules), called(plan).length]).toEqual([
      'cancelled',
      { 'good.s': 'completed', 'bad.s': 'failed', 'later.s': 'cancelled' },
      { good: 'completed', bad: 'failed', later: 'cancelled' },
      2,
    ]);
  });

  it.concurrent('of a paused run leaves an unknown step for its late answer, and may be repeated', async () => {
    const hold = gate();
    const plan = await launch(
      step('bad', 'make', FAILS),
      step('lost', 'make', { hold }, { needs: [], timeout: '100ms' }),
      step('next', 'make'),
    );
    const ended = await cancel(plan);
    expect([ended.status, statuses(ended.steps)]).toEqual([
      'cancelled',
      { bad: 'failed', lost: 'unknown', next: 'cancelled' },
    ]);
    expect(refusal(await system.api.act(plan, 'steps/main.bad/resolve', { action: 'retry' }))).toEqual([
      409,
      'invalid_state',
    ]);
    system.write(hold);
    await whenStep(plan, 'lost', 'completed');
    expect([(await cancel(plan)).status, called(plan).length]).toEqual(['cancelled', 2]);
  });

  it.concurrent('lets reconcile find out how a lost call ended', async () => {
    const [hold, name] = [gate(), unique('a')];
    const reconcile = { tool: 'widgets.look', with: { name }, done_when: 'result.exists' };
    const plan = await start(step('a', 'make', { name, hold }, { timeout: '6s', reconcile }));
    await system.untilCalls(plan, 1);
    await cancel(plan);
    const ended = await system.api.reach(plan);
    expect([stepOf(ended, 'a').status, system.calls(plan).map(({ tool }) => tool)]).toEqual([
      'completed',
      ['make', 'look'],
    ]);
    system.write(hold);
  });

  it.concurrent('stops a rollback where it stands', async () => {
    const hold = gate();
    const undo = { tool: 'widgets.drop', with: { name: 'b', hold } };
    const plan = await start(
      undoable('a'),
      step('b', 'make', {}, { undo }),
      step('c', 'make', FAILS, { on_failure: 'undo' }),
    );
    await system.untilCalls(plan, 4);
    await cancel(plan);
    system.write(hold);
    const ended = await system.api.reach(plan);
    expect([ended.status, statuses(ended.steps)]).toMatchObject([
      'cancelled',
      { a: 'completed', b: 'undone', 'a@1': 'cancelled' },
    ]);
    await system.api.run(await system.api.do(plan, 'undo'));
    expect(called(plan)).toEqual(['a', 'b', 'c', 'b@1', 'a@1']);
  });

  it.concurrent('racing the last approval leaves one order on the record, and no call after it', async () => {
    for (let round = 0; round < 8; round++) {
      const hold = gate();
      const plan = await system.api.analyze(inline(step('a', 'make', { hold }), step('b', 'make')));
      // An approval drafts the plan again first, so the cancel is sent behind a growing number of reads.
      const [approval] = await Promise.all([
        system.api.act(plan, 'approve', { digest: plan.digest }),
        Array.from({ length: round })
          .reduce((before) => before.then(() => system.api.read(plan)), Promise.resolve())
          .then(() => cancel(plan)),
      ]);
      system.write(hold);
      expect((await system.api.reach(plan)).status).toBe('cancelled');
      const types = (await system.api.events(plan)).map(({ type }) => type);
      const at = types.indexOf(approval.status === 200 ? 'run.stopping' : 'plan.cancelled');
      expect([at >= 0, types.includes('approval.given')]).toEqual([true, approval.status === 200]);
      expect(types.slice(at).filter((type) => type === 'step.started' || type === 'approval.given')).toEqual([]);
      expect(called(plan)).toEqual(types.includes('step.started') ? ['a'] : []);
    }
  });

  it.concurrent('is for an operator once the plan is approved, and for nobody once it has completed', async () => {
    const rita = await system.api.as('rita', ['requester']);
    const plan = await system.api.run(await rita.analyze(inline(step('a', 'make', FAILS))));
    expect(refusal(await rita.act(plan, 'cancel'))).toEqual([403, 'forbidden']);
    await system.api.reach(await system.api.resolve(plan, 'main.a', { action: 'retry' }));
    expect(refusal(await system.api.act(plan, 'cancel'))).toEqual([409, 'invalid_state']);
  });
});

describe('after all of this', () => {
  it('every chain is whole, and the counters equal the rows', expectBooksToBalance);
});
