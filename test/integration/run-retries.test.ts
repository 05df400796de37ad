import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from '@jest/globals';
import { freePort } from '../../src/platform/host/ports.js';
import { statuses, step, stepOf, unique } from '../support/plans.js';
import { errorOf, FAILS, runsOn } from '../support/runs.js';
import { useSystem } from '../support/system.js';
import { until } from '../support/until.js';

// A test that ends its server's process has a server of its own.
const OWN_SERVERS = ['crashing', 'repeating', 'found', 'vanishing'];
const httpPort = await freePort();
const system = useSystem({
  config: ({ widgets }) => ({
    mcpServers: {
      ...Object.fromEntries(OWN_SERVERS.map((name) => [name, widgets()])),
      remote: { url: `http://127.0.0.1:${httpPort}/mcp` },
    },
  }),
});
const { start, launch, gate, called, eventsOf, expectBooksToBalance } = runsOn(system);

const tools = (plan) => system.calls(plan).map(({ tool }) => tool);
const keys = (plan) => system.calls(plan).map(({ meta }) => meta['launchgate/idempotency_key']);

function reconciled(args, more = {}, look = {}) {
  const name = unique('a');
  const reconcile = { tool: 'widgets.look', with: { name }, done_when: 'result.exists', ...look };
  return step('a', 'make', { name, ...args }, { reconcile, ...more });
}

describe('one step', () => {
  it.concurrent(
    'with a timeout of 3m takes an answer at 70 s, on one call',
    async () => {
      const hold = gate();
      const plan = await start(step('a', 'make', { hold }, { timeout: '3m' }));
      await system.untilCalls(plan, 1);
      // The time is the input: the MCP SDK's own limit is 60 s.
      await sleep(70_000);
      system.write(hold);
      const done = await system.api.reach(plan);
      expect([done.status, called(plan), await eventsOf(plan, 'step.unknown')]).toEqual(['completed', ['a'], []]);
    },
    240_000,
  );

  it.concurrent('is tried again after a reported error, with one key and a backoff that doubles', async () => {
    const retry = { attempts: 3, backoff: '300ms' };
    const plan = await launch(step('a', 'make', { script: ['error', 'error'] }, { retry }), step('b', 'make'));
    expect([plan.status, stepOf(plan, 'a').attempts, called(plan)]).toEqual(['completed', 3, ['a', 'a', 'a', 'b']]);
    const [first, second, third] = system.calls(plan).map(({ at }) => at);
    expect(second - first).toBeGreaterThanOrEqual(300);
    expect(third - second).toBeGreaterThanOrEqual(600);
    expect(keys(plan).map((key) => key === keys(plan)[0])).toEqual([true, true, true, false]);
  });

  it.concurrent("fails with the tool's text once its attempts are used", async () => {
    const retry = { attempts: 2, backoff: '10ms' };
    const plan = await launch(step('a', 'make', { script: ['error', 'error'] }, { retry }));
    expect([plan.status, called(plan)]).toEqual(['needs_attention', ['a', 'a']]);
    expect(errorOf(plan, 'a')).toEqual({ code: 'tool_error', message: expect.stringContaining('cannot make') });
  });

  it.concurrent('is tried again when fail_when holds, and never when its reply cannot be used', async () => {
    const more = { retry: { attempts: 2, backoff: '10ms' }, needs: [] };
    const plan = await launch(
      step('said', 'say', { text: 'Error: full' }, { ...more, fail_when: "result.text.startsWith('Error')" }),
      step('unjudged', 'make', {}, { ...more, fail_when: 'result.missing' }),
      { id: 'off_schema', tool: 'widgets.tally', with: { count: 101 }, ...more },
    );
    expect(plan.steps.map(({ attempts, result }) => [attempts, result.error.code])).toEqual([
      [2, 'tool_error'],
      [1, 'invalid_result'],
      [1, 'invalid_result'],
    ]);
    expect(system.calls(plan)).toHaveLength(4);
  });

  it.concurrent('waits for a server that is away, and that is no attempt', async () => {
    const [hold, server] = [gate(), await system.startHttpWidgets(httpPort)];
    const plan = await start(step('wait', 'echo', { hold }), step('a', 'make', {}, { tool: 'remote.make' }));
    await server.stop('SIGKILL');
    system.write(hold);
    const waiting = await system.api.when(plan, (now) => stepOf(now, 'a').result);
    expect(stepOf(waiting, 'a')).toMatchObject({ attempts: 0, result: { error: { code: 'server_unavailable' } } });
    await system.startHttpWidgets(httpPort);
    const done = await system.api.reach(plan);
    expect([done.status, stepOf(done, 'a').attempts, called(plan)]).toEqual(['completed', 1, ['wait', 'a']]);
  });

  it.concurrent('is unknown after a crash, whatever retry and on_failure say', async () => {
    const more = { tool: 'crashing.make', retry: { attempts: 5 }, on_failure: 'continue' };
    const plan = await launch(step('a', 'make', { script: ['crash'] }, more), step('b', 'make'));
    expect([plan.status, statuses(plan.steps), called(plan)]).toEqual([
      'needs_attention',
      { a: 'unknown', b: 'pending' },
      ['a'],
    ]);
    expect([errorOf(plan, 'a').code, stepOf(plan, 'a').needs_person]).toEqual(['outcome_unknown', true]);
  });

  it.concurrent('that is safe to repeat is called again after a crash, with the same key', async () => {
    const plan = await launch(step('a', 'put', { script: ['crash'] }, { tool: 'repeating.put' }));
    expect([plan.status, called(plan), new Set(keys(plan)).size]).toEqual(['completed', ['a', 'a'], 1]);
  });

  it.concurrent('is repeated three times at most; then a write is unknown, and a read has failed', async () => {
    const silent = (id, tool) => step(id, tool, { hold: gate() }, { timeout: '100ms', needs: [] });
    const plan = await launch(silent('write', 'put'), silent('read', 'echo'));
    expect(plan.steps.map(({ status, attempts, result }) => [status, attempts, result.error.code])).toEqual([
      ['unknown', 4, 'outcome_unknown'],
      ['failed', 4, 'no_answer'],
    ]);
    await system.untilCalls(plan, 8);
    expect(system.calls(plan)).toHaveLength(8);
    for (const { args } of system.calls(plan)) system.write(args.hold);
  });

  it.concurrent('that timed out is settled by its late answer, and the run goes on', async () => {
    const hold = gate();
    const plan = await launch(
      step('a', 'make', { name: 'late', hold }, { timeout: '100ms' }),
      step('b', 'make', { name: '${{ steps.a.id }}' }),
    );
    expect([plan.status, stepOf(plan, 'a').status]).toEqual(['needs_attention', 'unknown']);
    system.write(hold);
    const done = await system.api.reach(plan, 'completed');
    expect([called(plan), stepOf(done, 'b').result.payload.name]).toEqual([['a', 'b'], 'w-late']);
    expect((await eventsOf(plan, 'step.completed'))[0].data.late).toBe(true);
  });

  it.concurrent('that timed out has failed once its late answer is an error', async () => {
    const hold = gate();
    const plan = await launch(step('a', 'make', { ...FAILS, hold }, { timeout: '100ms', on_failure: 'fail' }));
    system.write(hold);
    expect(errorOf(await system.api.reach(plan, 'failed'), 'a').code).toBe('tool_error');
  });

  it.concurrent('keeps what a person decided, and records the answer that came after', async () => {
    const hold = gate();
    const plan = await launch(step('a', 'make', { hold }, { timeout: '100ms' }));
    await system.api.resolve(plan, 'main.a', { action: 'mark_done', output: { id: 'by-hand' } });
    system.write(hold);
    const late = await until('the late answer', async () => (await eventsOf(plan, 'step.late_answer'))[0]);
    expect(late.data).toMatchObject({ step_id: 'main.a', attempt: 1, outcome: 'result' });
    expect(stepOf(await system.api.read(plan), 'a').result.payload).toEqual({ id: 'by-hand' });
  });

  it.concurrent('completes with what reconcile finds, and is not called again', async () => {
    const look = { result: { found: '${{ result.id }}' } };
    const plan = await launch(reconciled({ script: ['crash'] }, { tool: 'found.make' }, look));
    expect([plan.status, tools(plan)]).toEqual(['completed', ['make', 'look']]);
    expect(stepOf(plan, 'a').result.payload).toEqual({ found: `w-${system.calls(plan)[0].args.name}` });
  });

  it.concurrent('is called again at once when its server has ended and reconcile finds nothing', async () => {
    const plan = await launch(reconciled({ script: ['vanish'] }, { tool: 'vanishing.make', timeout: '1h' }));
    expect([plan.status, tools(plan)]).toEqual(['completed', ['make', 'look', 'make']]);
    expect(keys(plan)[2]).toBe(keys(plan)[0]);
  });

  it.concurrent('is not called again before its deadline, although reconcile says "not done"', async () => {
    const hold = gate();
    const plan = await start(reconciled({ script: ['error'], hold }, { timeout: '6s' }));
    await until('a second call', () => tools(plan).filter((tool) => tool === 'make').length === 2);
    system.write(hold);
    expect((await system.api.reach(plan)).status).toBe('completed');

    const [first, second] = await eventsOf(plan, 'step.started');
    const looks = await eventsOf(plan, 'step.reconcile_started');
    const sinceFirst = ({ at }) => Date.parse(at) - Date.parse(first.at);
    // The deadline is the timeout, plus the 3 s in which a claimed call may still be sent.
    expect(sinceFirst(looks.findLast(({ seq }) => seq < second.seq))).toBeGreaterThanOrEqual(9000);
  });

  it.concurrent('asks reconcile before it retries a reported error', async () => {
    const plan = await launch(reconciled(FAILS, { retry: { attempts: 2, backoff: '10ms' } }));
    expect([plan.status, tools(plan)]).toEqual(['completed', ['make', 'look', 'make']]);
  });

  it.concurrent.each([
    ['reports an error', { with: { name: unique('look'), ...FAILS } }],
    ['cannot be judged', { done_when: 'result.missing' }],
  ])('is unknown when its reconcile %s', async (_, look) => {
    const plan = await launch(reconciled(FAILS, { retry: { attempts: 2, backoff: '10ms' } }, look));
    expect([stepOf(plan, 'a').status, tools(plan)]).toEqual(['unknown', ['make', 'look']]);
    expect(errorOf(plan, 'a').message).toContain('reconcile failed');
  });

  it.concurrent('fails, naming the expression, when it reads a field that is not there', async () => {
    const reads = (id, needs, name) => step(id, 'make', { name }, { needs });
    const plan = await launch(
      step('made', 'make'),
      step('never', 'make', {}, { when: 'false' }),
      step('not_now', 'make', {}, { when: "steps.made.id == ''" }),
      reads('a', ['made'], '${{ steps.made.colour }}'),
      reads('b', ['never'], 'x-${{ steps.never.id }}'),
      reads('c', ['not_now'], '${{ steps.not_now.id }}'),
    );
    expect([plan.status, called(plan)]).toEqual(['needs_attention', ['made']]);
    expect(['a', 'b', 'c'].map((id) => errorOf(plan, id))).toEqual(
      ['steps.made.colour', 'steps.never.id', 'steps.not_now.id'].map((expression) => ({
        code: 'expression_error',
        message: expect.stringContaining(expression),
      })),
    );
  });
});

describe('a tool that changes after approval', () => {
  it.each([
    [
      'it is as approved again',
      (plan) => (system.write('drift'), system.api.resolve(plan, 'main.a', { action: 'retry' })),
    ],
    ['an amendment approves it afresh', async (plan) => system.api.approve(await system.api.do(plan, 'amend'))],
  ])('is not called until %s', async (_, mend) => {
    const hold = gate();
    // On another server, whose tools the run has yet to list.
    const plan = await start(step('wait', 'echo', { hold }), step('a', 'put', {}, { tool: 'repeating.put' }));
    await system.untilCalls(plan, 1);
    system.write('drift', ', now with more');
    system.write(hold);
    const refused = await system.api.reach(plan);
    expect([errorOf(refused, 'a').code, stepOf(refused, 'a').attempts, called(plan)]).toEqual([
      'tool_changed',
      0,
      ['wait'],
    ]);
    const done = await system.api.reach(await mend(plan));
    expect([done.status, called(plan)]).toEqual(['completed', ['wait', 'a']]);
  });
});

describe('after all of this', () => {
  it('every chain is whole, and the counters equal the rows', expectBooksToBalance);
});
