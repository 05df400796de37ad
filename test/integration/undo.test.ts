import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { inline, refusal, statuses, step, undoable, unique } from '../support/plans.js';
import { blueprints, definitionOf, stepsOf } from '../support/random-plans.js';
import { FAILS, runsOn } from '../support/runs.js';
import { useSystem } from '../support/system.js';

const system = useSystem();
const { launch, gate, trail, called, changesOf, eventsOf, undo, expectBooksToBalance } = runsOn(system);

const amend = async (plan, definition) => system.api.run(await system.api.do(plan, 'amend', { definition }));
const named = (id, more = {}) => undoable(id, { name: id }, more);
const failing = () => step('bad', 'make', FAILS, { on_failure: 'undo' });
/** Its tool acts, and its reply cannot be judged. */
const unusable = (more) => undoable('unusable', {}, { fail_when: 'result.missing', ...more });

describe('undo', () => {
  it.concurrent('waits for approval, names what it cannot take back, and goes in reverse', async () => {
    const plan = await launch(named('a'), step('mail', 'make'), step('look', 'echo'), named('b'));
    const asked = await system.api.do(plan, 'undo', { reason: 'not needed' });
    const { changes, summary } = await system.api.preview(plan);
    expect([asked.status, called(plan).length]).toEqual(['review', 4]);
    expect(changes).toEqual({ run: [], keep: [], undo: ['main.b@1', 'main.a@1'], left: ['main.mail@1'] });
    expect(summary).toMatch(/Left in place.*: main\.mail@1/);

    const done = await system.api.run(asked);
    expect([done.status, trail(plan).slice(4)]).toEqual(['undone', ['drop w-b', 'drop w-a']]);
    expect(statuses(done.steps)).toMatchObject({ a: 'undone', mail: 'completed', b: 'undone' });
    expect((await eventsOf(plan, 'run.finished'))[1].data.left).toEqual(['main.mail@1']);
    for (const verb of ['undo', 'amend'])
      expect(refusal(await system.api.act(plan, verb))).toEqual([409, 'invalid_state']);
  });

  it.concurrent('takes back what every run made, once, in the order of their dependencies', async () => {
    const plan = await launch(named('a'), named('gone'), named('c'));
    await amend(plan, { steps: [named('a'), named('c'), named('d')] });
    await amend(plan, { steps: [undoable('a', { name: 'a2' }), named('c'), named('d'), named('e')] });
    const before = called(plan).length;
    await undo(plan);
    expect(called(plan).slice(before)).toEqual(['e@3', 'd@2', 'c@1', 'a@3']);
  });

  it.concurrent('follows the later order where an amendment turned a dependency round', async () => {
    const plan = await launch(named('base'), named('a'), named('b'));
    await amend(plan, { steps: [named('base'), undoable('b', { name: 'b2' }), undoable('a', { name: 'a2' })] });
    const { manifest } = await system.api.preview(await system.api.do(plan, 'undo'));
    expect(manifest.steps.map(({ id }) => id)).toEqual(['main.a@2', 'main.b@2', 'main.base@1']);
    expect(manifest.steps[1].depends_on).toEqual(['main.a@2']);
  });

  it.concurrent('pauses at an undo call that fails, and holds back what must come after it', async () => {
    const stubborn = { undo: { tool: 'widgets.drop', with: { name: unique('b'), script: ['error', 'error'] } } };
    const plan = await undo(await launch(named('a'), named('b', stubborn)));
    expect([plan.status, statuses(plan.steps)]).toEqual([
      'needs_attention',
      { a: 'completed', b: 'completed', 'b@1': 'failed', 'a@1': 'pending' },
    ]);
    await system.api.reach(await system.api.resolve(plan, 'main.b@1', { action: 'retry' }));
    const done = await system.api.reach(await system.api.resolve(plan, 'main.b@1', { action: 'skip' }));
    expect([done.status, called(plan).slice(2)]).toEqual(['undone', ['b@1', 'b@1', 'a@1']]);
    expect((await eventsOf(plan, 'run.finished'))[1].data.left).toEqual(['main.b@1']);
  });

  it.concurrent('never repeats an undo call that got no answer', async () => {
    const hold = gate();
    const plan = await launch(
      step('a', 'make', {}, { timeout: '2s', undo: { tool: 'widgets.drop', with: { name: 'a', hold } } }),
    );
    await system.api.reach(plan, 'completed');
    expect(statuses((await undo(plan)).steps)).toEqual({ a: 'completed', 'a@1': 'unknown' });
    system.write(hold);
    await system.api.reach(plan, 'undone');
    expect(called(plan)).toEqual(['a', 'a@1']);
  });

  it.concurrent('names a step of any run whose tool acted and whose reply could not be used', async () => {
    const plan = await launch(unusable());
    await amend(plan, { steps: [named('a')] });
    await system.api.do(plan, 'undo');
    expect(await changesOf(plan)).toMatchObject({ undo: ['main.a@2'], left: ['main.unusable@1'] });
  });

  it.concurrent('is not held up by a budget that is used up', async () => {
    const plan = await system.api.launch({ ...inline(named('a')), budget: { calls: 1 } });
    expect((await undo(plan)).status).toBe('undone');
  });

  it.concurrent('shows each module as it stood, until it is taken back', async () => {
    const hold = gate();
    const modules = [
      { id: 'first', steps: [named('s')] },
      {
        id: 'second',
        depends_on: ['first'],
        steps: [named('s', { undo: { tool: 'widgets.drop', with: { name: 's', hold } } })],
      },
      { id: 'bad', depends_on: ['second'], steps: [step('s', 'make', FAILS)] },
      { id: 'never', depends_on: ['bad'], steps: [named('s')] },
    ];
    const plan = await system.api.launch({ definition: { modules } });
    await system.api.approve(await system.api.do(plan, 'undo'));
    await system.untilCalls(plan, 4);
    const during = await system.api.read(plan);
    expect(statuses(during.modules)).toEqual({
      first: 'completed',
      second: 'executing',
      bad: 'failed',
      never: 'cancelled',
    });
    system.write(hold);
    const done = await system.api.reach(plan);
    expect(statuses(done.modules)).toMatchObject({ first: 'undone', second: 'undone', never: 'cancelled' });
  });
});

describe('a rollback', () => {
  it.concurrent('needs no second approval, and goes in reverse', async () => {
    const plan = await launch(named('a'), named('b'), failing());
    expect([plan.status, called(plan)]).toEqual(['undone', ['a', 'b', 'bad', 'b@1', 'a@1']]);
    expect(await eventsOf(plan, 'approval.given')).toHaveLength(1);
  });

  it.concurrent('takes back only what its own run made, and nothing that it merely changed', async () => {
    const sign = (text) =>
      step('sign', 'put', { name: 'sign', text }, { undo: { tool: 'widgets.drop', with: { name: 'sign' } } });
    const plan = await system.api.launch({ definition: { modules: [{ id: 'old', steps: [named('a'), sign('A')] }] } });
    const modules = [
      { id: 'old', steps: [named('a'), sign('B')] },
      { id: 'fresh', depends_on: ['old'], steps: [named('b')] },
      { id: 'last', depends_on: ['fresh'], steps: [failing()] },
    ];
    const failed = await amend(plan, { modules });
    expect([failed.status, called(plan).slice(2)]).toEqual([
      'failed',
      ['old.sign', 'fresh.b', 'last.bad', 'fresh.b@2'],
    ]);
    expect(statuses(failed.modules)).toEqual({ old: 'completed', fresh: 'undone', last: 'failed' });
    await undo(plan);
    expect(called(plan).slice(6)).toEqual(['old.sign@2', 'old.a@1']);
  });

  it.concurrent.each([
    ['has no undo', [step('mail', 'make'), failing()], 'main.mail@1'],
    ['acted and gave a reply that cannot be used', [unusable({ on_failure: 'undo' })], 'main.unusable@1'],
  ])('does not call the plan undone after a step that %s', async (_, steps, left) => {
    const plan = await launch(named('a'), ...steps);
    expect([plan.status, trail(plan).at(-1)]).toEqual(['failed', 'drop w-a']);
    expect((await eventsOf(plan, 'run.finished'))[0].data.left).toEqual([left]);
  });

  it.concurrent('pauses at an undo call that fails', async () => {
    const plan = await launch(
      named('a', { undo: { tool: 'widgets.drop', with: { name: unique('a'), ...FAILS } } }),
      failing(),
    );
    expect(plan.status).toBe('needs_attention');
    expect((await system.api.reach(await system.api.resolve(plan, 'main.a@1', { action: 'retry' }))).status).toBe(
      'undone',
    );
  });
});

describe('a skipped module', () => {
  it.concurrent('lets those behind it run, at every depth, as the preview said', async () => {
    const reads = (id, from) => ({
      id,
      depends_on: [from],
      steps: [step('s', 'echo', { saw: `\${{ [modules.${from}.id] }}` })],
      outputs: { id },
    });
    const shop = { id: 'shop', when: 'false', steps: [named('s')], outputs: { id: '${{ steps.s.id }}' } };
    const plan = await system.api.analyze({
      definition: { modules: [shop, reads('tax', 'shop'), reads('report', 'tax')] },
    });
    const { run } = await changesOf(plan);
    const done = await system.api.run(plan);
    expect([run, called(plan), system.calls(plan).map(({ args }) => args.saw)]).toEqual([
      ['tax.s', 'report.s'],
      run,
      [[null], ['tax']],
    ]);
    expect(statuses(done.modules)).toEqual({ shop: 'skipped', tax: 'completed', report: 'completed' });
  });
});

describe('a random plan', () => {
  /** No step of the run starts before each step of it that `mustWait` names has ended. */
  async function expectOrder(plan, run, mustWait) {
    const events = (await system.api.events(plan)).filter(({ data }) => data.run === run);
    const seqs = (...types) =>
      events.filter(({ type }) => types.includes(type)).map(({ data, seq }) => [data.step_id, seq]);
    const early = seqs('step.started').flatMap(([id, started]) =>
      seqs('step.completed', 'step.undone').flatMap(([other, ended]) =>
        mustWait(id, other) && started < ended ? [[id, other]] : [],
      ),
    );
    expect(early).toEqual([]);
  }

  it.concurrent.each(
    fc.sample(blueprints, { seed: 20261225, numRuns: 8 }).map((blueprint, index) => [index, blueprint]),
  )('%i runs, is amended and is undone in order, and each thing is made and dropped once', async (_, blueprint) => {
    const [first, second] = [stepsOf(blueprint, 0), stepsOf(blueprint, 1)];
    const wanted = (steps) => [...steps.values()].map(({ thing }) => thing);
    const things = (tool) =>
      system
        .calls(plan)
        .flatMap((call) => (call.tool === tool ? call.args.name : []))
        .sort();

    const plan = await system.api.launch({ definition: definitionOf(blueprint, 0) });
    expect([plan.status, things('make')]).toEqual(['completed', wanted(first).sort()]);
    await expectOrder(plan, 1, (id, other) => first.get(id).after.has(other));

    expect((await amend(plan, definitionOf(blueprint, 1))).status).toBe('completed');
    expect(things('drop')).toEqual(
      wanted(first)
        .filter((thing) => !wanted(second).includes(thing))
        .sort(),
    );
    await expectOrder(
      plan,
      2,
      (id, other) => second.has(id) && (other.includes('@') || second.get(id).after.has(other)),
    );
    const waiting = 'SELECT id FROM project_plan_waits WHERE plan_id = $1 AND waits <> 0';
    expect(await system.sql(waiting, [plan.plan_id])).toEqual([]);

    const { manifest } = await system.api.preview(await system.api.do(plan, 'undo'));
    const made = (effect) =>
      [...second].find(([, { thing }]) => thing === manifest.steps.find(({ id }) => id === effect).args.name);
    expect((await system.api.run(await system.api.read(plan))).status).toBe('undone');
    await expectOrder(plan, 3, (id, other) => made(other)[1].after.has(made(id)[0]));
    const all = [...new Set([...wanted(first), ...wanted(second)])].sort();
    expect([things('make'), things('drop')]).toEqual([all, all]);
  });
});

describe('after all of this', () => {
  it('every chain is whole, and the counters equal the rows', expectBooksToBalance);
});
