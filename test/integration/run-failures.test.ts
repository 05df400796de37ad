import { describe, expect, it } from '@jest/globals';
import { digestOf } from '../../src/domain/digest.js';
import { inline, refusal, statuses, step, stepOf, undoable } from '../support/plans.js';
import { errorOf, FAILS, runsOn } from '../support/runs.js';
import { useSystem } from '../support/system.js';

const tenants = {
  bank: { policy: { approvals: 2 } },
  clinic: { policy: { self_approval: false, rules: [{ when: 'true', group: 'security' }] } },
};
const system = useSystem({ config: { tenants } });
const { start, launch, gate, called, trail, whenStep, eventsOf, expectBooksToBalance } = runsOn(system);

const alone = { needs: [] };
const silent = (id, hold, more = {}) => undoable(id, { hold }, { timeout: '100ms', ...alone, ...more });
const resolve = (plan, id, body, api = system.api) => api.act(plan, `steps/main.${id}/resolve`, body);

/** Fails `bad` while `slow` is in its call. */
async function failBesideCall(on_failure) {
  const [hold, failNow] = [gate(), gate()];
  const plan = await start(
    undoable('slow', { hold }),
    undoable('after_slow'),
    step('bad', 'make', { ...FAILS, hold: failNow }, { ...alone, on_failure }),
    step('after_bad', 'make'),
  );
  await system.untilCalls(plan, 2);
  system.write(failNow);
  expect((await whenStep(plan, 'bad', 'failed')).status).toBe('executing');
  system.write(hold);
  return system.api.reach(plan);
}

/** Fails `bad` while `lost` is unknown. */
async function failBesideUnknown(on_failure) {
  const [hold, failNow] = [gate(), gate()];
  const plan = await start(
    silent('lost', hold),
    step('bad', 'make', { ...FAILS, hold: failNow }, { ...alone, on_failure }),
  );
  await whenStep(plan, 'lost', 'unknown');
  system.write(failNow);
  return { plan: await system.api.reach(plan), hold };
}

describe('on_failure', () => {
  it.concurrent.each([
    ['pause', 'needs_attention', { slow: 'completed', after_slow: 'completed', after_bad: 'pending' }, 3],
    ['continue', 'completed', { slow: 'completed', after_slow: 'completed', after_bad: 'completed' }, 4],
    ['fail', 'failed', { slow: 'completed', after_slow: 'cancelled', after_bad: 'cancelled' }, 2],
    ['undo', 'undone', { slow: 'undone', after_slow: 'cancelled', after_bad: 'cancelled', 'slow@1': 'completed' }, 3],
  ])('%s sees a call in flight to its end, and leaves the plan %s', async (on_failure, status, steps, calls) => {
    const plan = await failBesideCall(on_failure);
    expect([plan.status, statuses(plan.steps), called(plan).length]).toEqual([
      status,
      { ...steps, bad: 'failed' },
      calls,
    ]);
  });

  it.concurrent('continue gives later steps null for the result', async () => {
    const plan = await launch(
      step('bad', 'make', FAILS, { on_failure: 'continue' }),
      step('next', 'echo', { was_null: '${{ steps.bad == null }}' }),
    );
    expect([statuses(plan.modules), stepOf(plan, 'next').result.payload.was_null]).toEqual([
      { main: 'completed' },
      true,
    ]);
  });

  it.concurrent('fail leaves an unknown step unknown, which then takes a verdict and no retry', async () => {
    const { plan, hold } = await failBesideUnknown('fail');
    expect([plan.status, stepOf(plan, 'lost').status]).toEqual(['failed', 'unknown']);
    for (const verb of ['amend', 'undo'])
      expect(refusal(await system.api.act(plan, verb))).toEqual([409, 'invalid_state']);
    expect(refusal(await resolve(plan, 'lost', { action: 'retry' }))).toEqual([409, 'invalid_state']);

    const settled = await system.api.resolve(plan, 'main.lost', { action: 'mark_done', output: { id: 'found' } });
    expect([settled.status, stepOf(settled, 'lost').status]).toEqual(['failed', 'completed']);
    await system.api.run(await system.api.do(plan, 'undo'));
    expect(trail(plan).slice(2)).toEqual(['drop found']);
    system.write(hold);
  });

  it.concurrent('undo waits for an unknown step, and takes it back once it is known to be done', async () => {
    const { plan, hold } = await failBesideUnknown('undo');
    expect([plan.status, called(plan).length]).toEqual(['needs_attention', 2]);
    system.write(hold);
    await system.api.reach(plan, 'undone');
    expect(called(plan).slice(2)).toEqual(['lost@1']);
  });

  it.concurrent('pause blocks only the modules that depend on the step, until it is resolved', async () => {
    const module = (id, args, depends_on = []) => ({ id, depends_on, steps: [step('s', 'make', args)] });
    const modules = [module('bad', FAILS), module('behind', {}, ['bad']), module('free'), module('far', {}, ['free'])];
    const plan = await system.api.launch({ definition: { modules } });
    expect(statuses(plan.modules)).toEqual({ bad: 'failed', behind: 'blocked', free: 'completed', far: 'completed' });
    const done = await system.api.reach(await system.api.resolve(plan, 'bad.s', { action: 'retry' }));
    expect(new Set([done.status, ...Object.values(statuses(done.modules))])).toEqual(new Set(['completed']));
  });
});

describe('resolve', () => {
  const paused = () => launch(step('a', 'make', FAILS), step('b', 'echo', { got: '${{ steps.a }}' }));

  it.concurrent.each([
    [
      { action: 'retry' },
      'completed',
      'completed',
      ['a', 'a', 'b'],
      expect.objectContaining({ id: expect.any(String) }),
    ],
    [{ action: 'skip' }, 'completed', 'skipped', ['a', 'b'], undefined],
    [{ action: 'mark_done', output: { id: 7 } }, 'completed', 'completed', ['a', 'b'], { id: 7 }],
    [{ action: 'fail' }, 'failed', 'failed', ['a'], undefined],
  ])('%j leaves the plan %s, with who and why on the record', async (request, status, stepStatus, calls, got) => {
    const plan = await paused();
    const olga = await system.api.as('olga', ['operator']);
    await olga.resolve(plan, 'main.a', { ...request, reason: 'looked at it' });
    const done = await system.api.reach(plan);
    expect([done.status, stepOf(done, 'a').status, called(plan)]).toEqual([status, stepStatus, calls]);
    expect(system.calls(plan).at(-1).args.got).toEqual(got);
    const data = { step_id: 'main.a', action: request.action, reason: 'looked at it', was: 'failed', by: ['olga'] };
    const hash = request.output && { result_hash: digestOf(request.output) };
    expect(await eventsOf(plan, 'step.resolved')).toMatchObject([{ actor: 'olga', data: { ...data, ...hash } }]);
  });

  it.concurrent('lets one of two operators win, and answers the other 409', async () => {
    const [ana, ben] = await Promise.all(['ana', 'ben'].map((name) => system.api.as(name, ['operator'])));
    const plan = await paused();
    const replies = await Promise.all([
      resolve(plan, 'a', { action: 'skip' }, ana),
      resolve(plan, 'a', { action: 'fail' }, ben),
    ]);
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    const [winner, status] = replies[0].status === 200 ? ['ana', 'completed'] : ['ben', 'failed'];
    expect((await system.api.reach(plan)).status).toBe(status);
    expect((await eventsOf(plan, 'step.resolved')).map(({ actor }) => actor)).toEqual([winner]);
  });

  it.concurrent('does not take a retry of one attempt for a retry of the next', async () => {
    const hold = gate();
    const plan = await launch(silent('a', hold));
    const request = { action: 'retry', attempts: 1 };
    await system.api.reach(await system.api.resolve(plan, 'main.a', request));
    expect(refusal(await resolve(plan, 'a', request))).toEqual([409, 'invalid_state']);
    expect(stepOf(await system.api.read(plan), 'a')).toMatchObject({ status: 'unknown', attempts: 2 });
    system.write(hold);
  });

  it.concurrent('refuses a step that needs no decision, a stray output and a requester', async () => {
    const plan = await paused();
    const replies = [
      await resolve(plan, 'b', { action: 'skip' }),
      await resolve(plan, 'nope', { action: 'skip' }),
      await resolve(plan, 'a', { action: 'skip', output: {} }),
      await resolve(plan, 'a', { action: 'skip' }, await system.api.as('rita', ['requester', 'approver'])),
    ];
    expect(replies.map(({ status }) => status)).toEqual([409, 404, 400, 403]);
    expect(await eventsOf(plan, 'step.resolved')).toEqual([]);
  });
});

describe('where two people approved, resolve', () => {
  async function approvedByTwo(...steps) {
    const people = await Promise.all(['ana', 'ben'].map((name) => system.api.as(name, ['admin'], { tenant: 'bank' })));
    const plan = await people[0].analyze(inline(...steps));
    for (const person of people) await person.approve(plan);
    return [await people[0].reach(plan), ...people];
  }
  const done = (id) => ({ action: 'mark_done', output: { id } });

  it.concurrent('takes two who agree on a result that a later write reads', async () => {
    const [plan, ana, ben] = await approvedByTwo(
      step('a', 'make', FAILS),
      step('b', 'make', { name: '${{ steps.a.id }}' }),
    );
    for (const [person, id] of [
      [ana, 'x'],
      [ana, 'x'],
      [ben, 'y'],
    ])
      await person.resolve(plan, 'main.a', done(id));
    expect(stepOf(await ana.read(plan), 'a')).toMatchObject({ status: 'failed', resolve_votes: ['ana', 'ben'] });
    await ana.reach(await ben.resolve(plan, 'main.a', done('x')));
    expect(trail(plan).slice(1)).toEqual(['make x']);
  });

  it.concurrent('takes one where only reads follow', async () => {
    const [plan, ana] = await approvedByTwo(undoable('a', FAILS), step('b', 'echo'));
    expect((await ana.reach(await ana.resolve(plan, 'main.a', done('x')))).status).toBe('completed');
  });

  it.concurrent('takes two for a result that a rollback would act on', async () => {
    const hold = gate();
    const [plan, ana, ben] = await approvedByTwo(
      silent('a', hold, { on_failure: 'undo' }),
      step('b', 'echo', FAILS, { on_failure: 'undo' }),
    );
    expect(stepOf(await ana.resolve(plan, 'main.a', done('precious')), 'a').status).toBe('unknown');
    expect((await ana.reach(await ben.resolve(plan, 'main.a', done('precious')))).status).toBe('undone');
    expect(trail(plan).at(-1)).toBe('drop precious');
    system.write(hold);
  });

  it.concurrent('drops the votes on an unknown step once its late answer has changed it', async () => {
    const hold = gate();
    const [plan, ana] = await approvedByTwo(
      step('a', 'make', { ...FAILS, hold }, { timeout: '100ms' }),
      step('b', 'make'),
    );
    await ana.resolve(plan, 'main.a', done('x'));
    system.write(hold);
    const failed = await ana.when(plan, (now) => stepOf(now, 'a').status === 'failed');
    expect(stepOf(failed, 'a').resolve_votes).toEqual([]);
  });
});

it('a made-up result for a later write is under the groups and the self-approval ban of the approval', async () => {
  const person = (name, groups) => system.api.as(name, ['admin'], { tenant: 'clinic', groups });
  const [rita, olga, sam] = await Promise.all([
    person('rita', ['security']),
    person('olga'),
    person('sam', ['security']),
  ]);
  const plan = await sam.run(
    await rita.analyze(inline(step('a', 'make', FAILS), step('b', 'drop', { name: '${{ steps.a.id }}' }))),
  );
  const done = { action: 'mark_done', output: { id: 'precious' } };
  expect(refusal(await resolve(plan, 'a', done, rita))).toEqual([403, 'self_approval']);
  expect(stepOf(await olga.resolve(plan, 'main.a', done), 'a')).toMatchObject({
    status: 'failed',
    resolve_votes: ['olga'],
  });
  await sam.reach(await sam.resolve(plan, 'main.a', done), 'completed');
  expect(trail(plan).at(-1)).toBe('drop precious');
});

describe('runs.attention_within', () => {
  it('ends a run that nobody resolved as failed, and calls no unknown step failed', async () => {
    await system.restart({ config: { runs: { attention_within: '1s' } } });
    const hold = gate();
    const plan = await start(step('bad', 'make', FAILS), step('next', 'make'), silent('lost', hold));
    const ended = await system.api.reach(plan, 'failed');
    expect(statuses(ended.steps)).toEqual({ bad: 'failed', next: 'cancelled', lost: 'unknown' });
    expect([errorOf(ended, 'bad').code, ended.run.fails_at]).toEqual(['tool_error', null]);
    const [[paused], [stopping]] = [await eventsOf(plan, 'run.paused'), await eventsOf(plan, 'run.stopping')];
    expect(stopping.data.reason).toBe('nobody resolved it within 1s');
    expect(Date.parse(stopping.at) - Date.parse(paused.at)).toBeGreaterThanOrEqual(1000);

    system.write(hold);
    expect((await whenStep(plan, 'lost', 'completed')).status).toBe('failed');
  });
});

describe('after all of this', () => {
  it('every chain is whole, and the counters equal the rows', expectBooksToBalance);
});
