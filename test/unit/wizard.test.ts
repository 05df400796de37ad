import { describe, expect, it } from '@jest/globals';
import { NO_INPUTS } from '../../src/domain/intake/answers.js';
import { confirmationOf, outlineModules } from '../../src/domain/intake/module-outlines.js';
import { checkSelection, selectedModules } from '../../src/domain/intake/selection.js';
import { Wizard } from '../../src/domain/intake/wizard.js';
import { capsuleOf } from '../support/capsules.js';

const capsule = capsuleOf(`
intake_schema:
  - { id: name }
modules:
  - id: backup
    when: answers.tier == 'paid'
    questions: [{ id: days, type: number, default: 3 }]
  - id: database
    questions:
      - { id: tier, type: select, options: [free, paid], default: free }
      - { id: size, type: select, options: "answers.tier == 'paid' ? ['big', 'small'] : ['small']" }
      - { id: host, default: "\${{ slug(answers.name) }}.example.com" }
      - { id: public, type: boolean, default: true }
      - { id: note, required: false }
      - { id: password, type: secret, generate: true }
  - { id: app, depends_on: [database], optional: true }
  - { id: docs, depends_on: [app], optional: true, selected: false }
`);

let generated = 0;
function pass(before, answers = {}, { acceptDefaults = false, offers = [] } = {}) {
  return new Wizard({
    capsule,
    inputs: { ...NO_INPUTS, answers: Object.fromEntries(before?.stored ?? []) },
    offers: [...offers, { source: 'user', answers, isBinding: true }],
    ...{ acceptDefaults, vars: {}, plan: {} },
    secrets: { seal: (value) => ({ $secret: `of-${value}` }), generate: () => `random-${++generated}` },
  });
}
const asked = (wizard) => wizard.open.map(({ question_id }) => question_id);
const values = (wizard) => Object.fromEntries([...wizard.answers].map(([id, { value }]) => [id, value]));
const standing = (wizard, confirmed = {}) =>
  outlineModules(capsule, wizard, confirmed).map(({ id, status }) => `${id} ${status}`);
const paid = () => pass(null, { name: 'Shop', tier: 'paid', size: 'big' }, { acceptDefaults: true });

describe('the wizard', () => {
  it('asks only what can be asked, with quick replies', () => {
    const wizard = pass(null);
    expect(asked(wizard)).toEqual(['name', 'tier', 'host', 'public', 'note']);
    expect(wizard.open.map(({ quick_replies }) => quick_replies)).toEqual([
      [],
      ['free', 'paid'],
      [],
      ['yes', 'no'],
      [],
    ]);
    expect(asked(pass(wizard, { name: 'Shop', tier: 'paid' }))).toEqual(['size', 'host', 'public', 'note', 'days']);
  });

  it('takes false and 0 over a default', () => {
    expect(values(pass(paid(), { public: false, days: 0 }, { acceptDefaults: true }))).toMatchObject({
      public: false,
      days: 0,
    });
  });

  it('keeps an accepted default in step with the answers that it reads, and a generated secret as it is', () => {
    const first = paid();
    expect(values(first)).toMatchObject({ host: 'shop.example.com', note: null, days: 3 });
    expect(values(pass(first, { name: 'Big Shop' }))).toEqual({
      ...values(first),
      name: 'Big Shop',
      host: 'big-shop.example.com',
    });
  });

  it('leaves a hidden answer out, asks again what no longer fits, and brings the hidden one back', () => {
    const free = pass(pass(paid(), { days: 9 }), { tier: 'free' });
    expect([free.scope.answers.days, free.answers.has('days'), asked(free)]).toEqual([null, false, ['size']]);
    expect(values(pass(free, { tier: 'paid' })).days).toBe(9);
  });

  it('prefers the stronger source, and passes over a weak one that is wrong', () => {
    const offers = [
      { source: 'tenant', answers: { name: 'Tenant', tier: 'gold', public: 'no' } },
      { source: 'prompt', answers: { name: 'Prompt' } },
    ];
    const wizard = pass(null, {}, { offers });
    expect([wizard.answers.get('name'), wizard.answers.get('public')]).toEqual([
      { value: 'Prompt', source: 'prompt' },
      { value: false, source: 'tenant' },
    ]);
    expect([wizard.errors, wizard.warnings[0].message]).toEqual([
      [],
      expect.stringContaining("tier: the tenant's answer was not used"),
    ]);
  });

  it('names every wrong answer', () => {
    const { errors } = pass(null, { nmae: 'x', tier: 'gold', password: { $secret: 'other' } });
    expect(errors.map(({ field }) => field)).toEqual(['nmae', 'tier', 'password']);
    expect(errors[0].message).toContain('did you mean "name"?');
  });
});

describe('modules', () => {
  it('show where intake stands', () => {
    expect(standing(pass(null, { name: 'Shop' }))).toEqual([
      'database in_progress',
      'backup blocked',
      'app blocked',
      'docs skipped',
    ]);
    expect(standing(paid())).toEqual(['database review', 'backup review', 'app review', 'docs skipped']);
  });

  it('stay confirmed until one of their answers changes', () => {
    const wizard = paid();
    const confirmed = { backup: confirmationOf(capsule.modules[0], wizard) };
    expect(standing(pass(wizard, { note: 'hi' }), confirmed)).toContain('backup approved');
    expect(standing(pass(wizard, { days: 4 }), confirmed)).toContain('backup review');
  });

  it('are summed up without their secrets', () => {
    expect(outlineModules(capsule, paid(), {})[0].summary).toBe(
      'Tier: paid\nSize: big\nHost: shop.example.com\nPublic: yes\nNote: (none)\nPassword: (secret)',
    );
  });

  it('can be chosen by hand, within the dependency rules', () => {
    expect([...selectedModules(capsule, ['backup', 'database'])]).toEqual(['backup', 'database']);
    expect(() => checkSelection(capsule, ['backup', 'database', 'docs'])).toThrow('"docs" depends on "app"');
    expect(() => checkSelection(capsule, ['backup'])).toThrow('"database" is not optional');
    expect(() => checkSelection(capsule, ['databse'])).toThrow('did you mean "database"?');
  });
});
