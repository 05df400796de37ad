import { describe, expect, it } from '@jest/globals';
import { inline, refusal, step, stepOf } from '../support/plans.js';
import { useSystem } from '../support/system.js';
import { until } from '../support/until.js';

const KIOSK = `
keywords: [kiosk]
intake_schema:
  - { id: owner, type: email, remember: true }
  - { id: script, type: list, default: [] }
  - { id: name }
steps:
  - { id: build, tool: widgets.make, with: { name: "\${{ answers.name }}", script: "\${{ answers.script }}" } }
`;

const system = useSystem({
  capsules: { 'kiosk.yaml': KIOSK, 'vault.yaml': `${KIOSK.replace('kiosk', 'vault')}access: { read: [guards] }` },
  env: { PLANNER_MAX_STEPS: '2' },
});
let tenants = 0;
/** Someone with every role, in a tenant that remembers nothing yet. */
const newcomer = () => system.api.as('ana', ['admin'], { tenant: `fresh${++tenants}` });
const kiosk = (answers, more = {}) => ({ capsule: 'kiosk', answers, accept_defaults: true, ...more });
const texts = async (api, query) => (await api.all(`/v1/memory?${query}`)).map(({ text }) => text);
const learnt = (api, plan, status) =>
  until('the outcome', async () =>
    (await api.all('/v1/memory?kind=outcome')).some(
      ({ plan_id, data }) => plan_id === plan.plan_id && data.status === status,
    ),
  );

describe('memory', () => {
  it('is written, searched by any form of its words, and deleted', async () => {
    const api = await newcomer();
    const written = [];
    for (const text of [
      'Deploys on Friday failed twice.',
      "The printer's name is O'Hara & Sons",
      'Friday lunch is free.',
    ]) {
      written.push(await api.ok('POST', '/v1/memory', { text }));
    }
    expect(await texts(api, 'q=deploying%20on%20fridays')).toEqual([written[0].text, written[2].text]);
    expect(await texts(api, `q=${encodeURIComponent("O'Hara & | !(")}`)).toEqual([written[1].text]);
    await api.ok('DELETE', `/v1/memory/${written[0].id}`);
    expect(await texts(api, 'limit=1')).toEqual([written[2].text, written[1].text]);
  });

  it('finds an old note, and an old outcome with all the words, behind more outcomes than it ranks', async () => {
    const api = await newcomer();
    await api.ok('POST', '/v1/memory', { text: 'Deploy, then deploy again.' });
    await system.sql(
      `INSERT INTO memories (id, tenant, kind, key, text, subject, created_at)
       SELECT gen_random_uuid(), $1, 'outcome', n, CASE n WHEN 1 THEN 'Deploy the walrus' ELSE 'Deploy' END, 'ana', now() + n * interval '1 s'
       FROM generate_series(1, 300) n`,
      [`fresh${tenants}`],
    );
    expect(await texts(api, 'q=deploy+walrus&limit=3')).toEqual([
      'Deploy the walrus',
      'Deploy, then deploy again.',
      'Deploy',
    ]);
  });

  it('keeps to its tenant, and a private entry to its author', async () => {
    const api = await newcomer();
    const [ben, cy] = [await api.as('ben', ['requester']), await api.as('cy', ['requester'])];
    const shared = await ben.ok('POST', '/v1/memory', { text: 'shared pelican' });
    await ben.ok('POST', '/v1/memory', { text: 'private pelican', private: true });
    expect([await texts(cy, 'q=pelican'), await texts(system.api, 'q=pelican')]).toEqual([['shared pelican'], []]);
    const forget = async (who) => refusal(await who.send('DELETE', `/v1/memory/${shared.id}`));
    expect([await forget(cy), await forget(system.api)]).toEqual([
      [403, 'forbidden'],
      [404, 'not_found'],
    ]);

    const plan = await api.launch(
      inline(
        { id: 'keep', tool: 'memory.write', with: { text: 'a pelican from a plan' } },
        { id: 'find', tool: 'memory.search', with: { query: 'pelicans' } },
      ),
    );
    expect(
      stepOf(plan, 'find')
        .result.payload.entries.map(({ text }) => text)
        .sort(),
    ).toEqual(['a pelican from a plan', 'shared pelican']);
  });

  it("fills a remember question from the same person's last completed plan, until that is forgotten", async () => {
    const api = await newcomer();
    await api.launch(kiosk({ owner: 'first@example.com', name: 'a' }));
    await api.launch(kiosk({ owner: 'second@example.com', name: 'b' }));
    await until('the answer', async () => (await texts(api, 'kind=answer')).includes('owner: second@example.com'));
    const next = await api.analyze(kiosk({}));
    expect([next.answers.owner, next.answers.name]).toEqual([
      { value: 'second@example.com', source: 'memory' },
      undefined,
    ]);

    const other = await api.as('ben', ['requester']);
    expect([(await other.analyze(kiosk({}))).answers.owner, await texts(other, 'kind=answer')]).toEqual([
      undefined,
      [],
    ]);
    const borrower = await api.analyze({ definition: { intake_schema: [{ id: 'owner', remember: true }], steps: [] } });
    expect(borrower.answers).toEqual({});
    await api.ok('DELETE', `/v1/memory/${(await api.all('/v1/memory?kind=answer'))[0].id}`);
    expect((await api.analyze(kiosk({}))).answers.owner).toBeUndefined();
  });

  it('carries nothing into a plan that more people may read', async () => {
    const api = await newcomer();
    const vault = (answers) => kiosk(answers, { capsule: 'vault', session_id: 'chat' });
    await api.launch(vault({ owner: 'hidden@example.com', name: 'v' }));
    await api.ok('POST', '/v1/memory', { kind: 'lesson', topic: 'kiosk', text: 'hidden lesson', private: true });
    await until('the answer', async () => (await texts(api, 'kind=answer')).length > 0);
    expect(JSON.stringify(await api.analyze(kiosk({}, { session_id: 'chat' })))).not.toContain('hidden');
    expect((await api.analyze({ ...vault({}), session_id: 'other' })).answers.owner.source).toBe('memory');
  });

  it('fills it from the session before that', async () => {
    const api = await newcomer();
    await api.analyze(kiosk({ owner: 'said@example.com' }, { session_id: 'chat' }));
    const owner = async (session_id) => (await api.analyze(kiosk({}, { session_id }))).answers.owner;
    expect([await owner('chat'), await owner('another')]).toEqual([
      { value: 'said@example.com', source: 'session' },
      undefined,
    ]);
  });

  it('shows a step that failed last time, and a lesson, as risks of the next such plan', async () => {
    const api = await newcomer();
    const risks = async () => (await api.analyze(kiosk({}))).risks;
    const failed = await api.launch(kiosk({ owner: 'a@example.com', name: 'flaky', script: ['error'] }));
    await learnt(api, failed, 'needs_attention');
    expect(await risks()).toEqual([
      expect.stringMatching(/^Last time \(.*\), main\.build \(widgets\.make\) failed: cannot make/),
    ]);

    await learnt(api, await api.launch(kiosk({ owner: 'a@example.com', name: 'sound' })), 'completed');
    await api.ok('POST', '/v1/memory', { kind: 'lesson', topic: 'kiosk', text: 'Bolt it down.' });
    expect(await risks()).toEqual(['A lesson from ana: Bolt it down.']);
  });
});

describe('the preview', () => {
  it('estimates the duration once tools have been timed, and says which have not', async () => {
    const api = await newcomer();
    const plan = await api.analyze(inline(step('a', 'make'), step('b', 'make'), step('c', 'put', {}, { needs: [] })));
    expect((await api.preview(plan)).estimate).toMatchObject({
      steps: 3,
      duration_s: null,
      untimed_tools: ['widgets.make', 'widgets.put'],
    });
    await api.launch(inline(step('a', 'make')));
    const { estimate, digest } = await until('a timing', async () => {
      const preview = await api.preview(plan);
      return preview.estimate.duration_s !== null && preview;
    });
    expect([estimate.critical_path, estimate.untimed_tools, digest]).toEqual([
      ['main.a', 'main.b'],
      ['widgets.put'],
      plan.digest,
    ]);
  });

  it('is exported as Mermaid', async () => {
    const plan = await system.api.analyze(inline(step('a', 'make', {}, { for_each: [1, 2] }), step('b', 'drop')));
    const { text } = await system.api.send('GET', `/v1/projects/${plan.plan_id}/graph`);
    expect(text.split('\n').slice(0, 4)).toEqual([
      'flowchart TD',
      '  n0["main.a × 2<br>widgets.make"]:::write',
      '  n1["main.b<br>widgets.drop"]:::destructive',
      '  n0 --> n1',
    ]);
  });
});

describe('with no model, a prompt that names tools', () => {
  it('is composed into a plan, which can be saved as a capsule and repeated', async () => {
    const plan = await system.api.analyze({ prompt: 'Poke the widget called "a ${{ b }}", then tally the widgets' });
    expect(plan).toMatchObject({
      capsule: 'inline',
      origin: { by: 'rules', composed: true },
      questions: [{ question_id: 'tally_count' }],
    });
    const save = () => system.api.send('GET', `/v1/projects/${plan.plan_id}/capsule?id=poke_and_tally`);
    expect(refusal(await save())).toEqual([409, 'invalid_state']);
    await system.api.run(await system.api.do(plan, 'intake', { answers: { tally_count: 2 } }));

    system.write('capsules/poke_and_tally.yaml', (await save()).text);
    await until('the capsule', async () =>
      (await system.api.all('/v1/capsules')).some(({ id }) => id === 'poke_and_tally'),
    );
    const again = await system.api.launch({
      capsule: 'poke_and_tally',
      answers: { tally_count: 5 },
      accept_defaults: true,
    });
    const args = (of) => system.calls(of).map((call) => call.args);
    expect([args(plan), args(again)]).toEqual([
      [{ name: 'a ${{ b }}' }, { count: 2 }],
      [{ name: 'a ${{ b }}' }, { count: 5 }],
    ]);
  });

  it('keeps options that are numbers as numbers when it is saved', async () => {
    const steps = [{ id: 'a', tool: 'widgets.tally', with: { count: '${{ answers.n }}' } }];
    const definition = { intake_schema: [{ id: 'n', type: 'select', options: [1, 2] }], steps };
    const plan = await system.api.launch({ definition, answers: { n: 2 } });
    system.write(
      'capsules/counted.yaml',
      (await system.api.send('GET', `/v1/projects/${plan.plan_id}/capsule?id=counted`)).text,
    );
    await until('the capsule', async () => (await system.api.all('/v1/capsules')).some(({ id }) => id === 'counted'));
    expect(system.calls(await system.api.launch({ capsule: 'counted', accept_defaults: true }))[0].args).toEqual({
      count: 2,
    });
  });

  it.each([
    ['names them only in part', { prompt: 'echo the widget, then feed the cat' }],
    ['asks about them', { prompt: 'Why did you echo the widget?' }],
    ['needs more steps than PLANNER_MAX_STEPS', { prompt: 'echo the widget; echo the widget; echo the widget' }],
    ['is over its budget', { prompt: 'echo the widget; echo the widget', budget: { calls: 1 } }],
  ])('is asked about if it %s', async (_, body) => {
    expect(await system.api.analyze(body)).toMatchObject({ capsule: null, next_question: { question_id: 'capsule' } });
  });
});
