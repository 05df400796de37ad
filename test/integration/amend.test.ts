import { describe, expect, it } from '@jest/globals';
import { inline, refusal, statuses, step, stepOf, undoable } from '../support/plans.js';
import { errorOf, FAILS, runsOn } from '../support/runs.js';
import { useSystem } from '../support/system.js';
import { until } from '../support/until.js';

const sign = (text) => `
intake_schema: [{ id: title, prompt: Title? }]
steps:
  - { id: post, tool: widgets.make, with: { name: post } }
  - { id: sign, tool: widgets.put, with: { name: "${text} \${{ answers.title }}" } }
`;
const system = useSystem({
  capsules: { 'sign.yaml': sign('old') },
  config: { tenants: { hasty: { policy: { expires_after: '3s' } } } },
});
const { gate, trail, called, undo, expectBooksToBalance } = runsOn(system);

const TITLE = { name: '${{ answers.title }}' };
const dropping = (name) => ({ undo: { tool: 'widgets.drop', with: { name } } });
const NO_CHANGES = { run: [], keep: [], undo: [], left: [] };
const QUESTIONS = [
  { id: 'title', prompt: 'Title?', default: 'A' },
  { id: 'pages', prompt: 'Pages?', type: 'list', default: ['About', 'Contact'] },
];
const launch = (...steps) =>
  system.api.launch({ definition: { intake_schema: QUESTIONS, steps }, accept_defaults: true });

/** Amends and approves. Returns the preview's changes, the calls that followed, and the plan. */
async function amend(plan, answers, more = {}) {
  const before = trail(plan).length;
  const amended = await system.api.do(plan, 'amend', { answers, ...more });
  const { changes, warnings } = await system.api.preview(plan);
  expect([amended.status, trail(plan).length]).toEqual(['review', before]);
  const done = await system.api.run(amended);
  return { changes, warnings, calls: trail(plan).slice(before), plan: done, status: done.status };
}

describe('an amendment', () => {
  it.concurrent.each([
    ['the same is kept', undoable('s', { name: 'fixed' }), { keep: ['main.s'] }, []],
    ['safe to repeat runs again', step('s', 'put', TITLE, dropping('fixed')), { run: ['main.s'] }, ['put B']],
    [
      'safe to repeat, with another undo call, leaves the old',
      step('s', 'put', TITLE, dropping(TITLE.name)),
      { run: ['main.s'], left: ['main.s@1'] },
      ['put B'],
    ],
    ['changed is first undone', undoable('s', TITLE), { run: ['main.s'], undo: ['main.s@1'] }, ['drop w-A', 'make B']],
    [
      'changed, with no undo, leaves the old',
      step('s', 'make', TITLE),
      { run: ['main.s'], left: ['main.s@1'] },
      ['make B'],
    ],
    ['removed is undone', undoable('s', TITLE, { when: "answers.title == 'A'" }), { undo: ['main.s@1'] }, ['drop w-A']],
    [
      'removed, with no undo, is left',
      step('s', 'make', {}, { when: "answers.title == 'A'" }),
      { left: ['main.s@1'] },
      [],
    ],
    ['on_change: keep never runs again', undoable('s', TITLE, { on_change: 'keep' }), { keep: ['main.s'] }, []],
  ])('of a step that is %s', async (_, only, changes, calls) => {
    const amended = await amend(await launch(only), { title: 'B' });
    expect(amended).toMatchObject({ changes: { ...NO_CHANGES, ...changes }, calls, status: 'completed', warnings: [] });
    expect(statuses(amended.plan.modules)).toEqual({ main: 'completed' });
  });

  it.concurrent('warns where only the new result can tell whether the old effect is left', async () => {
    const plan = await launch(step('s', 'put', TITLE, dropping('${{ result.id }}')));
    expect((await amend(plan, { title: 'B' })).warnings).toMatchObject([{ code: 'may_be_left' }]);
    await undo(plan);
    expect(trail(plan).slice(2).sort()).toEqual(['drop w-A', 'drop w-B']);
  });

  it.concurrent('keeps a conditional step whose arguments come out the same, and redoes one whose do not', async () => {
    const plan = await launch(
      step('source', 'echo', { name: 'source', title: TITLE.name }),
      undoable('same', { name: '${{ steps.source.name }}' }),
      undoable('differs', { name: '${{ steps.source.title }}' }),
      undoable('off', { name: 'off' }, { when: "steps.source.title == 'A'" }),
    );
    const amended = await amend(plan, { title: 'B' });
    expect(amended.changes.run).toEqual(['main.source', 'main.same', 'main.differs', 'main.off']);
    expect(amended.calls).toEqual(['echo source', 'drop w-A', 'make B', 'drop w-off']);
    expect(stepOf(amended.plan, 'same').result.payload).toEqual(stepOf(plan, 'same').result.payload);
    await undo(plan);
    expect(trail(plan).slice(-2)).toEqual(['drop w-B', 'drop w-source']);
  });

  it.concurrent('undoes nothing for a conditional step whose arguments cannot be made', async () => {
    const plan = await launch(
      step('source', 'echo', { name: 'source', only: "${{ answers.title == 'A' ? 'x' : null }}" }),
      undoable('s', { name: '${{ steps.source.only }}' }, { on_failure: 'fail' }),
    );
    const amended = await amend(plan, { title: 'B' });
    expect([amended.status, amended.calls, errorOf(amended.plan, 's').code]).toEqual([
      'failed',
      ['echo source'],
      'expression_error',
    ]);
  });

  it.concurrent('matches a for_each by item: one page made, one removed, About untouched', async () => {
    const plan = await launch(
      undoable('page', { name: '${{ item }}' }, { for_each: 'answers.pages' }),
      step('menu', 'echo', { name: 'menu', ids: '${{ steps.page.map(page, page.id) }}' }),
    );
    expect(await amend(plan, { pages: ['Blog', 'About'] })).toMatchObject({
      changes: { run: ['main.page.0', 'main.menu'], keep: ['main.page.1'], undo: ['main.page.1@1'], left: [] },
      calls: ['drop w-Contact', 'make Blog', 'echo menu'],
    });
    expect(system.calls(plan).at(-1).args.ids).toEqual(['w-Blog', 'w-About']);
  });

  it.concurrent(
    'from A to B and back takes three digests and approvals, and its undo drops each thing once',
    async () => {
      const plan = await launch(step('s', 'put', TITLE, dropping(TITLE.name)));
      await amend(plan, { title: 'B' });
      const back = await system.api.do(plan, 'amend', { answers: { title: 'A' } });
      expect(refusal(await system.api.act(plan, 'approve', { digest: plan.digest }))).toEqual([409, 'stale_digest']);
      await system.api.run(back);
      const approvals = (await system.api.events(plan)).filter(({ type }) => type === 'approval.given');
      expect(new Set(approvals.map(({ data }) => data.digest)).size).toBe(3);
      expect(trail(plan)).toEqual(['put A', 'put B', 'put A']);
      expect(new Set(system.calls(plan).map(({ meta }) => meta['launchgate/idempotency_key'])).size).toBe(3);
      await undo(plan);
      expect(trail(plan).slice(3).sort()).toEqual(['drop A', 'drop B']);
    },
  );

  it.concurrent('does not repeat what was removed, left in place and is wanted again', async () => {
    const plan = await launch(
      step('invite', 'make', { name: '${{ item }}' }, { for_each: 'answers.pages' }),
      step('announce', 'put', TITLE, { on_change: 'keep', when: 'size(answers.pages) > 1' }),
    );
    expect((await amend(plan, { pages: ['About'] })).changes.left).toEqual(['main.invite.1@1', 'main.announce@1']);
    expect(await amend(plan, { pages: ['About', 'Contact'], title: 'B' })).toMatchObject({
      calls: [],
      status: 'completed',
    });
    expect((await amend(plan, { pages: ['Contact'] })).changes.left).toEqual(['main.invite.0@1', 'main.announce@1']);
  });

  it.concurrent('still knows the earlier effect of a change that a person skipped', async () => {
    const script = "${{ answers.title == 'B' ? ['error'] : null }}";
    const plan = await launch(step('s', 'put', { name: '${{ plan.id + answers.title }}', script }, dropping('fixed')));
    await amend(plan, { title: 'B' });
    await system.api.reach(await system.api.resolve(plan, 'main.s', { action: 'skip' }));
    expect(await amend(plan, { title: 'A' })).toMatchObject({ changes: { keep: ['main.s'] }, calls: [] });
  });

  it.concurrent('sets a value back after a change that acted and gave a reply that could not be used', async () => {
    const plan = await launch(step('s', 'put', TITLE, { fail_when: "result.name == 'B' && result.missing" }));
    expect(errorOf((await amend(plan, { title: 'B' })).plan, 's').code).toBe('invalid_result');
    expect(await amend(plan, { title: 'A' })).toMatchObject({ calls: ['put A'], warnings: [{ code: 'may_have_run' }] });
    expect((await amend(plan, {})).calls).toEqual([]);
  });

  it.concurrent('keeps a step that a person did because its arguments could not be made', async () => {
    const plan = await launch(
      step('a', 'make'),
      step('b', 'make', { name: '${{ steps.a.missing }}' }),
      step('c', 'put', TITLE),
    );
    await system.api.reach(await system.api.resolve(plan, 'main.b', { action: 'mark_done' }));
    expect(await amend(plan, { title: 'B' })).toMatchObject({ calls: ['put B'], status: 'completed' });
  });

  it.concurrent(
    "of a failed run's title gives the tool its secret, its false and its multi-select as they were",
    async () => {
      const intake_schema = [
        { id: 'title', prompt: 'Title?' },
        { id: 'token', prompt: 'Token?', type: 'secret' },
        { id: 'open', prompt: 'Open?', type: 'boolean', default: true },
        { id: 'tags', prompt: 'Tags?', type: 'multi_select', options: ['x', 'y', 'z'] },
      ];
      const args = { token: '${{ answers.token }}', open: '${{ answers.open }}', tags: '${{ answers.tags }}' };
      const steps = [
        step('first', 'make'),
        step('s', 'echo', { ...TITLE, ...args }, { fail_when: "answers.title == 'A'", on_failure: 'fail' }),
      ];
      const kept = { token: 'hunter2-hunter2', open: false, tags: ['x', 'z'] };
      const plan = await system.api.launch({ definition: { intake_schema, steps }, answers: { title: 'A', ...kept } });
      expect(plan.status).toBe('failed');
      expect(await amend(plan, { title: 'B' })).toMatchObject({ calls: ['echo B'], status: 'completed' });
      expect(system.calls(plan).at(-1).args).toEqual({ name: 'B', ...kept });
    },
  );

  it.concurrent('shows a module as at work until what it lost is taken back', async () => {
    const hold = gate();
    const undoCall = { tool: 'widgets.drop', with: { name: '${{ plan.id }}', hold, ...FAILS } };
    const plan = await launch(
      step('page', 'make', { name: '${{ item }}' }, { for_each: 'answers.pages', undo: undoCall }),
    );
    await system.api.approve(await system.api.do(plan, 'amend', { answers: { pages: ['About'] } }));
    await system.untilCalls(plan, 3);
    const moduleOf = ({ modules }) => modules[0].status;
    expect(moduleOf(await system.api.read(plan))).toBe('executing');
    system.write(hold);
    expect(moduleOf(await system.api.reach(plan))).toBe('failed');
    expect(moduleOf(await system.api.reach(await system.api.resolve(plan, 'main.page.1@1', { action: 'retry' })))).toBe(
      'completed',
    );
  });

  it.concurrent("takes today's capsule file only with upgrade", async () => {
    const plan = await system.api.launch({ capsule: 'sign', answers: { title: 'A' } });
    system.write('capsules/sign.yaml', `title: New sign\n${sign('new')}`);
    await until('the new file', async () =>
      (await system.api.all('/v1/capsules')).some(({ title }) => title === 'New sign'),
    );
    expect((await amend(plan, { title: 'B' })).calls).toEqual(['put old B']);
    expect((await amend(plan, {}, { upgrade: true })).calls).toEqual(['put new B']);
  });

  it.concurrent.each(['reject', 'cancel'])('that meets a %s leaves the plan as it was', async (verb) => {
    const plan = await launch(undoable('s', TITLE));
    const amended = await system.api.do(plan, 'amend', { answers: { title: 'B' } });
    const after = await system.api.do(plan, verb);
    const moving = { updated_at: null, event_seq: null };
    expect({ ...after, ...moving }).toEqual({ ...plan, ...moving });
    expect(refusal(await system.api.act(plan, 'approve', { digest: amended.digest }))).toEqual([409, 'invalid_state']);
    expect((await amend(plan, { pages: ['Blog'] })).calls).toEqual([]);
  });

  it.concurrent('that expires leaves the plan completed', async () => {
    const api = await system.api.as('ana', ['admin'], { tenant: 'hasty' });
    const approved = await until('an approval in time', async () => {
      const plan = await api.analyze(inline(step('s', 'make')));
      return (await api.act(plan, 'approve', { digest: plan.digest })).status === 200 && plan;
    });
    await api.reach(approved);
    const amended = await api.do(approved, 'amend');
    await until('its expiry', () => Date.now() > Date.parse(amended.expires_at));
    expect(refusal(await api.act(amended, 'approve', { digest: amended.digest }))).toEqual([409, 'invalid_state']);
    expect(await api.read(approved)).toMatchObject({ status: 'completed', revision: 1, digest: approved.digest });
  });

  it.concurrent('ends a paused run as failed, but not if it is refused', async () => {
    const plan = await launch(step('a', 'make', FAILS), step('b', 'make'));
    expect(refusal(await system.api.act(plan, 'amend', { answers: { nope: 1 } }))).toEqual([422, 'invalid_answers']);
    expect((await system.api.read(plan)).status).toBe('needs_attention');
    await system.api.do(plan, 'amend');
    const back = await system.api.do(plan, 'reject');
    expect([back.status, statuses(back.steps), called(plan)]).toEqual([
      'failed',
      { a: 'failed', b: 'cancelled' },
      ['a'],
    ]);
  });
});

describe('after all of this', () => {
  it('every chain is whole, and the counters equal the rows', expectBooksToBalance);
});
