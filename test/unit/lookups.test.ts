import { describe, expect, it } from '@jest/globals';
import { loadInline } from '../../src/domain/capsule/load.js';
import { NO_INPUTS } from '../../src/domain/intake/answers.js';
import { Wizard } from '../../src/domain/intake/wizard.js';
import { capsuleOf, faultsOf } from '../support/capsules.js';

/** Passes of the wizard until it wants no lookup. `found` is by name; a lookup that it lacks has no server. */
function intake(capsule, answers, found) {
  const looked = {};
  for (;;) {
    const wizard = new Wizard({
      ...{ capsule, looked, inputs: NO_INPUTS, offers: [{ source: 'user', answers, isBinding: true }] },
      ...{ acceptDefaults: false, vars: {}, plan: {}, secrets: null },
    });
    if (wizard.lookups.wanted.length === 0) return { wizard, made: Object.keys(looked) };
    for (const wanted of wizard.lookups.wanted) {
      const missing = { error: { code: 'unknown_server', message: 'no such server' } };
      looked[wanted.name] = { ...wanted, ...(wanted.name in found ? { result: found[wanted.name] } : missing) };
    }
  }
}

describe('which lookups are made', () => {
  const provider =
    'intake_schema: [{ id: host }]\nlookups: { up: { tool: a.ping, with: { host: "${{ answers.host }}" } } }\nsteps: []';
  const capsule = capsuleOf(
    `
intake_schema: [{ id: where }]
modules:
  - { id: here, when: "answers.where == 'here'", provisioning_capsule: hosting }
  - { id: there, when: "answers.where == 'there'", provisioning_capsule: hosting }
  - id: mail
    when: lookups.mail != null
    lookups:
      mail: { tool: mail.check, otherwise: null }
      lists: { tool: mail.lists, value: result.names }
      never: { tool: mail.never, when: false }
`,
    { 'hosting.yaml': provider },
  );

  it.each([
    [{ where: 'nowhere', host: 'h' }, ['mail']],
    [{ where: 'there' }, ['mail']],
    [{ where: 'there', host: 'h' }, ['mail', 'up']],
  ])('with %j: %j', (answers, made) => {
    expect(intake(capsule, answers, { up: {} }).made.sort()).toEqual(made);
  });

  it('lets one decide its own module, and takes `otherwise` where there is no server', () => {
    const without = intake(capsule, { where: 'nowhere' }, {}).wizard;
    expect([without.modules.get('mail'), without.lookups.problems]).toEqual(['absent', []]);
    const { wizard } = intake(capsule, { where: 'nowhere' }, { mail: { ok: true }, lists: { names: ['a'] } });
    expect(wizard.scope.lookups).toEqual({ up: null, mail: { ok: true }, lists: ['a'], never: null });
  });

  it('fails one whose value cannot be made of its result', () => {
    const { wizard } = intake(capsule, { where: 'nowhere' }, { mail: {}, lists: {} });
    expect(wizard.lookups.problems).toEqual([
      { code: 'lookup_failed', message: expect.stringMatching(/"lists".*result\.names/) },
    ]);
  });
});

describe('loading', () => {
  it.each([
    [
      'lookups: { teams: { tool: a.b } }\nsteps: [{ id: s, tool: a.b, for_each: lookups.team }]',
      /:2:\d+: .*unknown lookup "team"; did you mean "teams"/,
    ],
    [
      'lookups:\n  a: { tool: a.b, value: lookups.b }\n  b: { tool: a.b, value: lookups.a }\nsteps: []',
      /:2:3: .*wait for each other: a -> b -> a/,
    ],
    [
      'lookups: { a: { tool: a.b, with: { x: "${{ steps.s }}" } } }\nsteps: [{ id: s, tool: a.b }]',
      /"steps" cannot be read here/,
    ],
    [
      'intake_schema: [{ id: q, default: "${{ lookups.a }}" }, { id: r }]\nlookups: { a: { tool: a.b, when: answers.r } }\nsteps: []',
      /"r" has not been asked by then/,
    ],
    [
      'modules:\n  - { id: m, lookups: { a: { tool: a.b } } }\n  - { id: n, lookups: { a: { tool: a.c } } }',
      /:3:\d+: there is already a lookup "a"/,
    ],
    ['lookups: { a: { tool: a.b } }\nmodules: [{ id: m }]', /move "lookups" into one of the modules/],
  ])('refuses %j', (text, message) => {
    expect(faultsOf(text)).toEqual([expect.stringMatching(message)]);
  });

  it.each([
    [{ lookups: { a: { tool: 'a.b' } }, steps: [] }, 'lookups'],
    [{ modules: [{ id: 'm', lookups: { a: { tool: 'a.b' } } }] }, 'lookups'],
    [{ steps: [{ id: 's', tool: 'a.b', with: { all: "${{ files('./src') }}" } }] }, 'files'],
  ])('refuses the inline definition %j', (definition, what) => {
    expect(loadInline(definition).faults[0].message).toContain(`an inline definition may not use "${what}"`);
  });
});
