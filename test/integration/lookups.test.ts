import { mkdirSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { digestOf } from '../../src/domain/digest.js';
import { expectWholeChain, refusal, unique } from '../support/plans.js';
import { useSystem } from '../support/system.js';
import { until } from '../support/until.js';

const capsules = {
  'revoke.yaml': `
intake_schema:
  - { id: person }
  - { id: note, required: false }
  - { id: group, type: select, options: lookups.groups, default: "\${{ lookups.groups[0] }}" }
risks: [{ when: size(lookups.groups) > 1, text: "\${{ lookups.owner }} has several groups" }]
lookups:
  groups: { tool: widgets.echo, with: { groups: ["\${{ answers.person }}-dev", "\${{ answers.person }}-ops"] }, value: result.groups }
  owner: { tool: widgets.echo, with: { name: "\${{ lookups.groups[1] }}" }, value: result.name }
steps:
  - { id: revoke, tool: widgets.drop, for_each: lookups.groups, with: { name: "\${{ item }}" } }
`,
  'probe.yaml': `
intake_schema:
  - { id: name }
  - { id: script, type: list, default: [] }
  - { id: hold, required: false }
  - { id: token, type: secret, generate: true }
lookups:
  target:
    tool: widgets.echo
    with: { name: "\${{ answers.name }}", script: "\${{ answers.script }}", hold: "\${{ answers.hold }}", token: "\${{ answers.token }}" }
    fail_when: result.name == 'broken'
steps:
  - { id: make, tool: widgets.make, with: { name: "\${{ lookups.target.name }}" } }
`,
  'slow.yaml': 'lookups: { slow: { tool: widgets.echo, with: { hold: never }, timeout: 1500ms } }\nsteps: []',
  'writes.yaml': 'lookups: { made: { tool: widgets.make, with: { name: w } } }\nsteps: []',
  'limited.yaml': `
lookups:
  a: { tool: limited.echo, timeout: 10s }
  b: { tool: limited.echo, timeout: 10s }
steps: []
`,
  'inside.yaml': `
intake_schema: [{ id: token, type: secret }]
lookups:
  seen: { tool: inside.echo, with: { name: from-inside, token: "\${{ answers.token }}" }, timeout: 30s }
steps: [{ id: s, tool: widgets.echo, with: { seen: "\${{ lookups.seen }}" } }]
`,
  'unserved.yaml': 'lookups: { seen: { tool: inside.echo, timeout: 1s } }\nsteps: []',
  'routed.yaml': `
tool_preferences: { store: { preferred: widgets, alternatives: [spare] } }
lookups: { seen: { tool: store.echo } }
steps: []
`,
};

const system = useSystem({
  capsules,
  config: ({ widgets, name }) => ({
    mcpServers: {
      spare: widgets(),
      inside: widgets({ task_queue: `${name}-inside` }),
      limited: widgets({ rate_limit: { calls: 1, per: '1h' } }),
    },
  }),
});

const tools = (plan) => system.calls(plan).map(({ tool }) => tool);
const problems = (plan) => plan.problems.map(({ message }) => message);
const lookupEvents = async (plan) =>
  (await system.api.events(plan))
    .filter(({ type }) => type.startsWith('lookup.'))
    .map(({ type, data }) => `${type} ${data.lookup}`);
const probe = (answers, more = {}) => system.api.analyze({ capsule: 'probe', answers, accept_defaults: true, ...more });

describe('a lookup', () => {
  it.concurrent("on a task queue's server is made by a worker of that queue, and fails in time with none", async () => {
    const worker = await system.startWorker({}, ['--task-queue', `${system.name}-inside`]);
    const plan = await until('its tools to be published', async () => {
      const made = await system.api.analyze({ capsule: 'inside', answers: { token: 'open-sesame' } });
      return made.problems.length === 0 && made;
    });
    expect(system.calls(plan).map(({ args }) => args)).toEqual([{ name: 'from-inside', token: 'open-sesame' }]);
    expect((await system.api.preview(plan)).manifest.steps[0].args.seen).toEqual({
      name: 'from-inside',
      token: '[secret]',
    });

    await worker.stop();
    const unserved = await system.api.analyze({ capsule: 'unserved' });
    expect([problems(unserved), tools(unserved), unserved.budget.spent.calls]).toEqual([
      [expect.stringMatching(/no worker of the task queue ".*-inside" took it/)],
      [],
      0,
    ]);
    expect(await system.sql('SELECT id FROM relayed_lookups')).toEqual([]);
  });

  it.concurrent('is made once its answers are known, and again only when its arguments change', async () => {
    const { api } = system;
    let plan = await api.analyze({ capsule: 'revoke' });
    expect([plan.revision, tools(plan), plan.questions.map((each) => each.question_id)]).toEqual([
      1,
      [],
      ['person', 'note'],
    ]);

    plan = await api.do(plan, 'intake', { answers: { person: 'mira' } });
    expect(plan.questions[1]).toMatchObject({ quick_replies: ['mira-dev', 'mira-ops'], default: 'mira-dev' });
    expect([plan.revision, plan.risks]).toEqual([2, ['mira-ops has several groups']]);

    plan = await api.run(await api.do(plan, 'intake', { accept_defaults: true }));
    expect([plan.status, tools(plan), plan.budget.spent.calls]).toEqual([
      'completed',
      ['echo', 'echo', 'drop', 'drop'],
      4,
    ]);
    const events = await api.events(plan);
    expectWholeChain(events);
    expect(events.find(({ type }) => type === 'lookup.started')).toMatchObject({
      actor: 'admin',
      data: { lookup: 'groups', tool: 'widgets.echo', args: { groups: ['mira-dev', 'mira-ops'] } },
    });

    const { lookups } = await api.read(plan, `/revisions/${plan.revision}`);
    const { result_hash } = events.find(({ type }) => type === 'lookup.completed').data;
    expect([lookups.groups.result, result_hash]).toEqual([
      { groups: ['mira-dev', 'mira-ops'] },
      digestOf(lookups.groups.result),
    ]);

    plan = await api.do(plan, 'amend', { answers: { note: 'later' } });
    expect([(await api.preview(plan)).changes.keep.length, tools(plan).length]).toEqual([2, 4]);
    await api.do(plan, 'intake', { refresh_lookups: true });
    expect(tools(plan).length).toBe(6);
    await api.do(plan, 'intake', { answers: { person: 'noor' } });
    expect(system.calls(plan)[6].args.groups).toEqual(['noor-dev', 'noor-ops']);
  });

  it.concurrent("that fails blocks approval in the tool's words, keeps the answers, and is tried again", async () => {
    const { api } = system;
    const name = unique('w');
    let plan = await probe({ name, script: ['error'] });
    expect([plan.status, plan.answers.name.value]).toEqual(['review', name]);
    expect(problems(plan)).toEqual([expect.stringMatching(/"target" failed: cannot echo .*"token":"\[secret\]"/)]);
    expect(problems(plan)[0]).not.toContain('answer the plan');
    expect(refusal(await api.act(plan, 'approve', { digest: plan.digest }))).toEqual([422, 'not_ready']);
    expect(tools(plan)).toEqual(['echo']);

    plan = await api.run(await api.do(plan, 'intake'));
    expect([plan.status, tools(plan)]).toEqual(['completed', ['echo', 'echo', 'make']]);
    expect(await lookupEvents(plan)).toEqual(
      ['started', 'failed', 'started', 'completed'].map((what) => `lookup.${what} target`),
    );
    const stored = await system.sql('SELECT basis::text FROM project_plan_revisions WHERE plan_id = $1', [
      plan.plan_id,
    ]);
    expect(JSON.stringify([stored, await api.events(plan)])).not.toContain(system.calls(plan)[0].args.token);
  });

  it.concurrent.each([
    ['fail_when', { capsule: 'probe', answers: { name: 'broken' } }, /\(fail_when: /, 1],
    ['a tool that writes', { capsule: 'writes' }, /needs a read-only tool/, 0],
    ["the request's tools", { capsule: 'routed', constraints: { tools: ['*.make'] } }, /is limited to/, 0],
    ['the budget', { capsule: 'routed', budget: { calls: 0 } }, /calls would reach 1/, 0],
    ['the rate limit', { capsule: 'limited' }, /rate limit of limited/, 1],
    ['its timeout', { capsule: 'slow' }, /no answer within 1500ms/, 1],
  ])('is stopped by %s', async (_, request, message, calls) => {
    const plan = await system.api.analyze({ ...request, accept_defaults: true });
    expect([problems(plan), tools(plan).length]).toEqual([[expect.stringMatching(message)], calls]);
  });

  it.concurrent('is made again when a person chooses another server', async () => {
    const plan = await system.api.analyze({ capsule: 'routed' });
    await system.api.do(plan, 'intake', { tools: { store: 'spare' } });
    const started = (await system.api.events(plan)).filter(({ type }) => type === 'lookup.started');
    expect(started.map(({ data }) => data.tool)).toEqual(['widgets.echo', 'spare.echo']);
  });

  it.concurrent('stays on the record when its request is refused, and frees the idempotency key', async () => {
    const ana = await system.api.as('ana', ['requester']);
    const send = (group) =>
      ana.send(
        'POST',
        '/v1/projects/analyze',
        { prompt: 'for Mira', capsule: 'revoke', answers: { person: 'mira', group } },
        { 'idempotency-key': 'once' },
      );
    expect(refusal(await send('sales'))).toEqual([422, 'invalid_answers']);
    const [refused] = (await ana.get('/v1/projects?requester=ana')).items;
    expect(await ana.read(refused)).toMatchObject({ status: 'cancelled', prompt: '', answers: {} });
    expect(await lookupEvents(refused)).toEqual(['lookup.started groups', 'lookup.completed groups']);

    const [first, second] = await Promise.all([send('mira-ops'), send('mira-ops')]);
    expect([first.status, first.body.prompt, second.body.plan_id]).toEqual([201, 'for Mira', first.body.plan_id]);
  });

  it.concurrent(
    'opens a plan that takes no answers, is in no session and soon expires, until its request ends',
    async () => {
      const eve = await system.api.as('eve', ['requester']);
      const { session_id } = await eve.ok('POST', '/v1/sessions', {});
      const request = { capsule: 'probe', answers: { name: 'w', hold: 'opened' }, accept_defaults: true, session_id };
      const analyzing = eve.analyze(request);
      const opened = await until('the plan', async () => (await eve.get('/v1/projects?requester=eve')).items[0]);
      const row = () =>
        system.sql(
          "SELECT in_session, expires_at < now() + interval '2 hours' AS is_brief FROM project_plans WHERE id = $1",
          [opened.plan_id],
        );
      expect(await row()).toEqual([{ in_session: false, is_brief: true }]);
      expect(refusal(await eve.act(opened, 'intake', { answers: { name: 'x' } }))).toEqual([409, 'invalid_state']);
      system.write('opened');
      expect((await analyzing).plan_id).toBe(opened.plan_id);
      expect(await row()).toEqual([{ in_session: true, is_brief: false }]);
    },
  );

  it.concurrent('stays on the record when a cancel overtakes its request', async () => {
    const { api } = system;
    const plan = await api.analyze({ capsule: 'probe' });
    const answering = api.act(plan, 'intake', { answers: { name: 'w', hold: 'overtaken' }, accept_defaults: true });
    await system.untilCalls(plan, 1);
    expect(await lookupEvents(plan)).toEqual(['lookup.started target']);
    await api.do(plan, 'cancel');
    system.write('overtaken');
    expect(refusal(await answering)).toEqual([409, 'invalid_state']);
    expect(await lookupEvents(plan)).toEqual(['lookup.started target', 'lookup.completed target']);
  });
});

it('a skeleton is loaded again when it changes, and a plan keeps the one that it began with', async () => {
  const { api } = system;
  const draft = () => api.send('POST', '/v1/projects/analyze', { prompt: 'x', capsule: 'scaffold' });
  const filesOf = async (plan) => (await api.preview(plan)).manifest.steps[0].args.files;
  system.write(
    'capsules/scaffold.yaml',
    `steps: [{ id: s, tool: widgets.echo, with: { files: "\${{ files('./skeleton') }}" } }]`,
  );
  await until('the fault', async () =>
    JSON.stringify(await api.get('/v1/capsules/faults')).includes('there is no folder'),
  );
  mkdirSync(system.path('capsules/skeleton/.github'), { recursive: true });
  system.write('capsules/skeleton/.github/ci.yml', 'one');
  const contentIs = (content) => async () => {
    const { status, body } = await draft();
    return status === 201 && (await filesOf(body))[0]?.content === content && body;
  };
  const first = await until('the folder', contentIs('one'));
  system.write('capsules/skeleton/.github/ci.yml', 'two');
  await until('the edit', contentIs('two'));

  await api.run(first);
  expect(system.calls(first)[0].args.files).toEqual([{ path: '.github/ci.yml', content: 'one' }]);
});
