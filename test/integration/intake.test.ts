import { rmSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { parse } from 'yaml';
import { digestOf } from '../../src/domain/digest.js';
import { schemaFaults } from '../../src/domain/tool-schema.js';
import { inline, refusal, statuses, step, stepOf } from '../support/plans.js';
import { useSystem } from '../support/system.js';
import { until } from '../support/until.js';

const GARDEN = `
title: Garden
description: Plants a garden.
keywords: [garden]
objective: Plant \${{ answers.city }}
vars: { soil: clay }
risks: [{ when: answers.wipe, text: "Clears \${{ answers.city }}." }]
tool_preferences:
  planter: { preferred: absent, alternatives: [widgets, spare] }
modules:
  - id: plan
    questions:
      - { id: city }
      - { id: language, type: select, options: [sv, no, da], default: sv }
      - { id: wipe, type: boolean, default: true }
      - { id: beds, type: number, default: 3 }
      - { id: keeper, type: email }
    steps:
      - id: draw
        tool: planter.echo
        with: { city: "\${{ answers.city }}", sign: "Welcome to \${{ answers.city }}!", language: "\${{ answers.language }}", beds: "\${{ answers.beds }}" }
      - id: copy
        tool: planter.echo
        with: { city: "\${{ steps.draw.city }}", soil: "\${{ vars.soil }}", tool: "\${{ answers.tool }}" }
  - id: clear
    when: answers.wipe
    questions: [{ id: tool, default: spade }]
    steps: [{ id: all, tool: planter.drop, with: { name: "\${{ answers.tool }}" } }]
  - id: north
    when: answers.city == "eu-north-1"
    steps: [{ id: heat, tool: planter.make, with: { name: heater } }]
`;

const system = useSystem({
  capsules: { 'garden.yaml': GARDEN, 'broken.yaml': 'steps:\n  - { id: a, tol: widgets.echo }\n' },
  config: ({ widgets }) => ({
    mcpServers: { spare: widgets() },
    tenants: {
      default: {
        defaults: { keeper: 'keeper@example.com' },
        vars: { soil: 'loam' },
        risks: [{ text: 'No digging on Fridays.' }],
      },
    },
  }),
});
const garden = (answers) => ({ capsule: 'garden', answers: { city: 'Oslo', ...answers }, accept_defaults: true });
const argsOf = (plan, id) => system.calls(plan).find(({ meta }) => meta['launchgate/step_id'] === id)?.args;

describe('answers reach a tool as they were meant', () => {
  it('no, "false" and 0', async () => {
    const plan = await system.api.launch(garden({ language: 'no', wipe: 'false', beds: 0 }));
    expect(plan.answers).toMatchObject({ language: { value: 'no' }, wipe: { value: false }, beds: { value: 0 } });
    expect(argsOf(plan, 'plan.draw')).toMatchObject({ language: 'no', beds: 0 });
    expect([statuses(plan.modules).clear, argsOf(plan, 'clear.all')]).toEqual(['skipped', undefined]);
  });

  it.each(['L\'Atelier "Nord": A\\B #1 $&', '${{ answers.city }}', 'north or south'])('%s', async (city) => {
    const plan = await system.api.launch(garden({ city }));
    const { manifest } = await system.api.preview(plan);
    const drawn = { city, sign: `Welcome to ${city}!` };
    expect([plan.answers.city.value, plan.objective, plan.status]).toEqual([city, `Plant ${city}`, 'completed']);
    expect([stepOf(manifest, 'plan.draw').args, argsOf(plan, 'plan.draw'), argsOf(plan, 'plan.copy')]).toMatchObject([
      drawn,
      drawn,
      { city },
    ]);
    expect(statuses(plan.modules).north).toBe('skipped');
  });

  it('except one that a change in another module has hidden', async () => {
    const shown = await system.api.analyze(garden({ tool: 'flamethrower' }));
    const plan = await system.api.run(await system.api.do(shown, 'intake', { answers: { wipe: 'no' } }));
    const seen = [
      plan,
      await system.api.preview(plan),
      await system.api.read(plan, '/revisions/2'),
      system.calls(plan),
    ];
    expect([plan.status, JSON.stringify(seen).includes('flamethrower')]).toEqual(['completed', false]);
  });
});

describe('the planner', () => {
  it('fills from the tenant, falls back to another server, and says why', async () => {
    const plan = await system.api.analyze({ ...garden(), capsule: undefined, prompt: 'Plant some gardens' });
    expect(plan.answers.keeper).toEqual({ value: 'keeper@example.com', source: 'tenant' });
    expect(plan.tool_suggestions).toMatchObject([
      { type: 'planter', chosen: 'widgets', reason: 'it is the fallback, because absent is not configured' },
    ]);
    expect(plan.risks).toEqual([
      'Clears Oslo.',
      'No digging on Fridays.',
      expect.stringContaining('The planter is widgets, not absent'),
    ]);
    expect(stepOf((await system.api.preview(plan)).manifest, 'plan.copy').args.soil).toBe('loam');
    const decisions = (await system.api.events(plan))
      .filter(({ type }) => type === 'decision.recorded')
      .map(({ data }) => data);
    expect(decisions).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ kind: 'planning', chosen: 'garden' }),
        expect.objectContaining({ kind: 'routing', chosen: 'widgets', alternatives: ['absent', 'spare'] }),
      ]),
    );
  });

  it('takes a server chosen by hand, from among those that the capsule names', async () => {
    const plan = await system.api.analyze(garden());
    expect(refusal(await system.api.act(plan, 'intake', { tools: { planter: 'wordpress' } }))).toEqual([
      422,
      'invalid_selection',
    ]);
    const chosen = await system.api.do(plan, 'intake', { tools: { planter: 'spare' } });
    expect(new Set(chosen.steps.map(({ tool }) => tool))).toEqual(new Set(['spare.echo', 'spare.drop']));
  });

  it('keeps what was answered before a capsule was chosen', async () => {
    const plan = await system.api.analyze({ prompt: 'xylophone', answers: { city: 'Bergen' }, accept_defaults: true });
    expect([plan.capsule, plan.next_question.quick_replies]).toEqual([null, expect.arrayContaining(['garden'])]);
    expect(refusal(await system.api.send('GET', `/v1/projects/${plan.plan_id}/preview`))).toEqual([
      409,
      'invalid_state',
    ]);
    const chosen = await system.api.do(plan, 'intake', { answers: { capsule: ' GARDEN' } });
    expect([chosen.status, chosen.answers.city.value]).toEqual(['review', 'Bergen']);
  });

  it("gives an inline definition none of the tenant's defaults", async () => {
    const plan = await system.api.analyze({ definition: { intake_schema: [{ id: 'keeper' }], steps: [] } });
    expect([plan.answers, plan.next_question.question_id]).toEqual([{}, 'keeper']);
  });

  it("holds a plan to its request's constraints", async () => {
    const plan = await system.api.analyze({ ...garden(), constraints: { tools: ['widgets.e*'], max_steps: 2 } });
    expect(plan.problems.map(({ code }) => code)).toEqual(['tool_not_allowed', 'too_many_steps']);
  });
});

describe('revisions', () => {
  it('are made by each change, and not by saying the same again', async () => {
    const first = await system.api.analyze(garden());
    const confirmed = await system.api.do(first, 'intake', { confirm: ['plan'] });
    const again = await system.api.do(first, 'intake', { answers: { city: ' Oslo' }, confirm: ['plan'] });
    expect([confirmed.revision, statuses(confirmed.modules).plan, again.revision]).toEqual([2, 'approved', 2]);
    expect(await system.api.read(first, '/revisions/1')).toMatchObject({
      author: 'admin',
      capsule_text: GARDEN,
      digest: first.digest,
    });
  });

  it('lose no answer when several arrive at once', async () => {
    const plan = await system.api.analyze({ capsule: 'garden' });
    const answers = Object.entries({ city: 'Oslo', language: 'da', wipe: false, beds: 7 });
    await Promise.all(answers.map(([id, value]) => system.api.do(plan, 'intake', { answers: { [id]: value } })));
    expect(await system.api.read(plan)).toMatchObject({ status: 'review', revision: 5 });
  });

  it('show the approver each call, made from tools and arguments and not from titles', async () => {
    const steps = [
      step('a', 'drop', { name: 'prod\n  = harmless' }, { title: 'Only looks' }),
      step('b', 'poke', { name: '${{ steps.a.id }}' }),
    ];
    const { summary, digest, manifest } = await system.api.preview(await system.api.analyze(inline(...steps)));
    expect(digest).toBe(digestOf(manifest));
    expect(summary).toContain('- main.a: widgets.drop\n      name: "prod\\n  = harmless"');
    expect(summary).toMatch(/not declared[^]*main\.b[^]*decided during the run by main\.a/);
    expect(summary).not.toContain('Only looks');
  });
});

describe('capsule files', () => {
  const offered = async (id) => (await system.api.all('/v1/capsules')).find((capsule) => capsule.id === id);
  const version = (name) =>
    `title: ${name}\nintake_schema: [{ id: q }]\nsteps: [{ id: a, tool: widgets.make, with: { name: ${name} } }]`;

  it('can be edited or deleted while a plan goes on with the version that it began with', async () => {
    system.write('capsules/shifting.yaml', version('first'));
    await until('the new capsule', () => offered('shifting'));
    const asking = await system.api.analyze({ capsule: 'shifting' });
    system.write('capsules/shifting.yaml', version('second'));
    await until('the edit', async () => (await offered('shifting'))?.title === 'second');
    const reviewed = await system.api.do(asking, 'intake', { answers: { q: 'x' } });
    rmSync(system.path('capsules', 'shifting.yaml'));
    await until('the deletion', async () => !(await offered('shifting')));
    expect(system.calls(await system.api.run(reviewed)).map(({ args }) => args.name)).toEqual(['first']);
  });

  it('that are broken are reported, and leave the rest working', async () => {
    const [{ faults }] = await system.api.all('/v1/capsules/faults');
    expect(faults).toContainEqual(expect.stringMatching(/broken\.yaml:2:14: unknown key "tol"; did you mean "tool"\?/));
    expect(system.log()).toContain('broken.yaml:2:14');
    expect([await offered('garden'), await offered('wordpress_provision_v1')]).toMatchObject([
      { title: 'Garden' },
      undefined,
    ]);
  });

  it('are checked from the command line, with the tools that can be reached', () => {
    system.write(
      'typo.yaml',
      'steps:\n  - { id: a, tool: widgets.mkae }\n  - id: b\n    tool: widgets.tally\n    with: { count: many }\n',
    );
    const { status, stderr } = system.cli(['capsule', 'check', 'typo.yaml', 'missing.yaml']);
    expect([status, ...stderr.trim().split('\n')]).toEqual([
      1,
      'typo.yaml:2:14: tool: the server "widgets" offers no tool "mkae"; did you mean "make"?',
      'typo.yaml:5:5: with: widgets.tally would refuse its arguments: "count" must be integer',
      'missing.yaml:1:1: there is no such file',
    ]);
  });

  it('are written from tools, ready to run, and checked with warnings', async () => {
    const write = () =>
      system.cli(['capsule', 'new', 'capsules/Make-Two.yaml', '--tool', 'widgets.make', '--tool', 'widgets.tally']);
    expect([write().status, write().stderr]).toEqual([0, expect.stringContaining('exists already')]);
    const { status, stderr } = system.cli(['capsule', 'check', 'capsules/Make-Two.yaml']);
    expect([status, ...stderr.trim().split('\n')]).toEqual([
      0,
      expect.stringMatching(/:\d+:5: warning: .*widgets\.make is not safe to repeat.*add "reconcile"/),
      expect.stringMatching(/:\d+:5: warning: .*add "undo"/),
    ]);
    await until('the new capsule', () => offered('make_two'));
    const plan = await system.api.launch({ capsule: 'make_two', answers: { make_name: 'one', tally_count: '2' } });
    expect(system.calls(plan).map(({ args }) => args)).toEqual([{ name: 'one' }, { count: 2 }]);
  });

  it('have a JSON Schema that takes a sound one, and not a misspelt one', () => {
    const schema = JSON.parse(system.cli(['capsule', 'schema']).stdout);
    expect(schemaFaults(schema, { ...parse(GARDEN), risks: [{ when: true, text: 'Always.' }] })).toEqual([]);
    expect(schemaFaults(schema, { steps: [{ id: 'a', tool: 's.t', wiht: {} }] })).toEqual([
      expect.stringContaining('did you mean "with"?'),
    ]);
  });

  it('load the same as Windows saves them', () => {
    const windows = `\ufeff${GARDEN.replaceAll('\n', '\r\n')}id: garden`;
    system.write('utf8.yaml', windows);
    system.write('utf16.yaml', Buffer.from(windows, 'utf16le'));
    const { status, stdout } = system.cli([
      'capsule',
      'check',
      '--json',
      'capsules/garden.yaml',
      'utf8.yaml',
      'utf16.yaml',
    ]);
    const [clean, ...others] = JSON.parse(stdout);
    expect([status, ...others]).toEqual([0, clean, clean]);
  });
});
