import { describe, expect, it } from '@jest/globals';
import { inline, refusal, step, stepOf, undoable } from '../support/plans.js';
import { useSystem } from '../support/system.js';
import { until } from '../support/until.js';

const deletes = { when: "steps.exists(s, s.effect == 'destructive')", reason: 'Deletes things' };
const configWith = (widgets, changing) => ({
  mcpServers: { widgets: widgets({ tools: { put: { cost: 1, tokens: 10 } } }) },
  tenants: {
    strict: { policy: { self_approval: false, rules: [{ ...deletes, approvals: 2, group: 'security' }] } },
    outside: { policy: { require_policy_headers: true, rules: [{ when: 'true', then: 'auto_approve' }] } },
    hasty: { policy: { expires_after: '1ms' } },
    thrifty: { budget: { cost: 5, policy: 'block' } },
    lenient: { budget: { cost: 1, policy: 'warn' } },
    ...changing,
  },
});
const capsules = { 'routine.yaml': 'steps:\n  - { id: s, tool: widgets.echo }\n' };
const system = useSystem({ capsules, config: ({ widgets }) => configWith(widgets) });

const adminOf = (tenant, subject = 'ana', more = {}) => system.api.as(subject, ['admin'], { tenant, ...more });
const approval = (api, plan, headers?) => api.act(plan, 'approve', { digest: plan.digest }, headers);
const eventsOf = async (api, plan, type) => (await api.events(plan)).filter((event) => event.type === type);
const asked = (tool) => ({
  definition: { intake_schema: [{ id: 'name' }], steps: [step('a', tool, { name: '${{ answers.name }}' })] },
  answers: { name: 'first' },
});

describe('the gate', () => {
  it('bans whoever made or edited a plan, and every key that comes from them', async () => {
    const [ana, ben, cy] = await Promise.all(['ana', 'ben', 'cy'].map((subject) => adminOf('strict', subject)));
    const plan = await ben.do(await ana.analyze(asked('make')), 'intake', { answers: { name: 'second' } });
    const child = await ben.as('child', ['admin']);
    for (const api of [ana, ben, child, await child.as('grandchild', ['approver'])])
      expect(refusal(await approval(api, plan))).toEqual([403, 'self_approval']);
    const refused = await eventsOf(ana, plan, 'approval.refused');
    expect(refused.map(({ actor }) => actor)).toEqual(['ana', 'ben', 'child', 'grandchild']);
    expect((await cy.run(plan)).status).toBe('completed');
  });

  it('waits for enough people from the group, and forgets them at an edit', async () => {
    const [ana, ben] = await Promise.all(['ana', 'ben'].map((subject) => adminOf('strict', subject)));
    const [cy, di] = await Promise.all(['cy', 'di'].map((name) => adminOf('strict', name, { groups: ['security'] })));
    const first = await ana.analyze(asked('drop'));
    expect((await ana.preview(first)).summary).toContain('Deletes things: 2 people from security');
    await ben.approve(first);
    expect((await cy.approve(first)).status).toBe('review');

    const second = await ana.do(first, 'intake', { answers: { name: 'second' } });
    expect(refusal(await approval(di, first))).toEqual([409, 'stale_digest']);
    expect((await di.approve(second)).status).toBe('review');
    expect(system.calls(first)).toEqual([]);
    await cy.run(second);
    expect(system.calls(first).map(({ args }) => args.name)).toEqual(['second']);
  });

  it('starts one run when several people approve together', async () => {
    const plan = await system.api.analyze(inline(step('a', 'make')));
    const people = await Promise.all(['ana', 'ben', 'cy', 'di'].map((subject) => adminOf('default', subject)));
    const replies = await Promise.all(people.map((api) => approval(api, plan)));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
    await system.api.reach(plan);
    expect(system.calls(plan)).toHaveLength(1);
  });

  it('holds even an automatic approval for mandatory policy headers, and records them', async () => {
    const ana = await adminOf('outside');
    const plan = await ana.analyze({ capsule: 'routine' });
    expect(refusal(await approval(ana, plan))).toEqual([403, 'policy_denied']);
    const { policy_hash } = (await ana.preview(plan)).manifest;
    const headers = { 'x-policy-decision': 'allow', 'x-constitution-hash': policy_hash, 'x-policy-score': '0.93' };
    expect((await approval(ana, plan, headers)).status).toBe(200);
    const [{ data }] = await eventsOf(ana, plan, 'approval.given');
    expect(data.policy_headers).toEqual({ decision: 'allow', policy_hash, score: '0.93' });
  });

  it('lets a plan expire, by itself or at a late approval, and runs neither', async () => {
    const ana = await adminOf('hasty');
    const [late, forgotten] = await Promise.all([1, 2].map(() => ana.analyze(inline(step('a', 'make')))));
    expect(refusal(await approval(ana, late))).toEqual([409, 'invalid_state']);
    for (const plan of [late, forgotten]) {
      expect((await ana.reach(plan, 'expired')).run).toBeNull();
      expect(system.calls(plan)).toEqual([]);
    }
  });
});

describe('a budget', () => {
  const flaky = (id, failures, more = {}) =>
    step(id, 'put', { script: Array(failures).fill('error') }, { retry: { attempts: 9, backoff: '10ms' }, ...more });

  it('stops retries at the ceiling, those of a person too', async () => {
    const ana = await adminOf('thrifty');
    const plan = await ana.launch(inline(flaky('a', 8)));
    expect([stepOf(plan, 'a').result.error.code, plan.budget.spent.cost]).toEqual(['budget_exceeded', 5]);
    await ana.resolve(plan, 'main.a', { action: 'retry' });
    expect(stepOf(await ana.reach(plan), 'a').result.error.code).toBe('budget_exceeded');
    expect(system.calls(plan)).toHaveLength(5);
  });

  it('is not passed by parallel steps on two workers', async () => {
    const worker = await system.startWorker();
    const modules = [...'abcdefgh'].map((id) => ({ id, steps: [flaky(id, 3)] }));
    const plan = await system.api.launch({ definition: { modules }, budget: { tokens: 125 } });
    await worker.stop();
    expect([plan.status, plan.budget.spent]).toEqual(['needs_attention', { cost: 12, calls: 12, tokens: 120 }]);
    expect(system.calls(plan)).toHaveLength(12);
  });

  it('can be lowered by a request, and not raised', async () => {
    const ana = await adminOf('thrifty');
    const costing = (cost, budget) =>
      ana.analyze({ ...inline(...Array.from({ length: cost }, (_, at) => step(`s${at}`, 'put'))), budget });
    expect(refusal(await approval(ana, await costing(6, { cost: 99, policy: 'warn' })))).toEqual([
      422,
      'budget_exceeded',
    ]);
    expect(refusal(await approval(ana, await costing(2, { calls: 1 })))).toEqual([422, 'budget_exceeded']);
  });

  it('only records a warning under `warn`', async () => {
    const ana = await adminOf('lenient');
    const plan = await ana.launch(inline(step('a', 'put'), step('b', 'put')));
    const decisions = await ana.all(`/v1/audit?plan_id=${plan.plan_id}&kind=budget`);
    expect([plan.status, decisions.map(({ data }) => `${data.subject}: ${data.chosen}`)]).toEqual([
      'completed',
      ['estimate: warn', 'main.b: warn'],
    ]);
  });

  it('never blocks an undo', async () => {
    const plan = await system.api.launch({ ...inline(undoable('a')), budget: { calls: 1 } });
    await system.api.approve(await system.api.do(plan, 'undo'));
    expect((await system.api.reach(plan, 'undone')).budget.spent.calls).toBe(2);
  });
});

it("checks today's policy at a retry and at an approval, where it can only refuse", async () => {
  const [denied, raised, eased] = await Promise.all(['denied', 'raised', 'eased'].map((tenant) => adminOf(tenant)));
  const failing = () => inline(step('a', 'make', { script: ['error'] }));
  const stuck = await Promise.all([denied, raised, eased].map((api) => api.launch(failing())));
  const waiting = await raised.analyze(failing());
  const held = step('a', 'put', { script: ['error'], hold: 'stopping' }, { retry: { attempts: 2, backoff: '1s' } });
  const retrying = await denied.approve(await denied.analyze(inline(held)));
  await system.untilCalls(retrying, 1);

  const restarting = system.restart({
    config: configWith(system.widgets, {
      denied: { policy: { rules: [{ when: 'true', then: 'deny', reason: 'Frozen' }] } },
      raised: { policy: { approvals: 2 } },
      eased: { policy: { rules: [{ when: 'false', then: 'deny' }] } },
    }),
  });
  // The call fails only once the old process takes no more work, so its retry falls to the new one.
  await until('the API to stop', () =>
    system.api.get('/healthz').then(
      () => false,
      () => true,
    ),
  );
  system.write('stopping');
  await restarting;

  const retried = [denied, raised, eased].map((api, at) =>
    api.act(stuck[at], 'steps/main.a/resolve', { action: 'retry' }),
  );
  expect((await Promise.all(retried)).map(refusal)).toEqual([
    [403, 'policy_denied'],
    [403, 'policy_denied'],
    [200, undefined],
  ]);
  expect(refusal(await approval(raised, waiting))).toEqual([409, 'stale_digest']);
  expect((await raised.read(waiting)).approval.required).toBe(2);

  expect(stepOf(await denied.reach(retrying), 'a').result.error).toEqual({
    code: 'policy_denied',
    message: expect.stringContaining('Frozen'),
  });
  expect([retrying, stuck[0], stuck[1]].map((plan) => system.calls(plan).length)).toEqual([1, 1, 1]);
});
