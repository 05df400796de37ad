import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { judge, Policy, policyHash } from '../../src/domain/gate/policy.js';
import { summarise } from '../../src/domain/manifest/summary.js';
import { call, manifestOf, manifestStep } from '../support/manifests.js';

const ANA = { requester: 'ana', persona: null };
const LATE = { $later: '${{ steps.first.id }}', bind: {} };
const simple = manifestOf([manifestStep('a', 'wiki.write')]);
const verdict = (rules, manifest = simple, more = {}) => judge(Policy.parse({ rules, ...more }), manifest, ANA);

const auto = { when: 'true', then: 'auto_approve' };
const deny = { when: 'true', then: 'deny', reason: 'Never' };
const deletes = { when: "steps.exists(s, s.effect == 'destructive')", approvals: 2, reason: 'Deletes things' };

describe('a policy', () => {
  it('asks for its base number of people where no rule matches', () => {
    expect(verdict([deletes], simple, { approvals: 3 })).toMatchObject({ outcome: 'ask', required: 3 });
  });

  it('lets the strictest rule win, in any order', () => {
    const asking = [1, 2, 3].map((approvals) => ({ when: 'true', approvals }));
    fc.assert(
      fc.property(fc.shuffledSubarray([auto, deny, ...asking], { minLength: 1 }), (rules) => {
        const most = Math.max(...rules.map(({ approvals = 0 }) => approvals));
        const expected = rules.includes(deny)
          ? { outcome: 'deny', reasons: ['Never'] }
          : { outcome: most > 0 ? 'ask' : 'auto_approve', required: most };
        expect(verdict(rules)).toMatchObject(expected);
      }),
    );
  });

  it('lets a rule raise the base, and never lower it', () => {
    expect(verdict([{ when: 'true', approvals: 1 }], simple, { approvals: 2 }).required).toBe(2);
  });

  it('names the group that a rule asks for', () => {
    expect(verdict([{ when: 'true', group: 'security', approvals: 2, reason: 'Sensitive' }])).toEqual({
      ...{ outcome: 'ask', required: 2, groups: [{ group: 'security', approvals: 2 }] },
      reasons: ['Sensitive: 2 people from security'],
    });
  });

  it.each([
    "capsule == 'report' && action == 'launch'",
    "requester == 'ana' && persona == null",
    "answers.region == 'eu'",
    'estimate.cost > 2 && estimate.steps == 1',
    "steps.all(s, s.server == 'wiki' && s.kind == 'do' && s.args.size + 1 == 4)",
  ])('can read %s', (when) => {
    const steps = [manifestStep('a', 'wiki.write', { cost: 2.5, args: { size: 3 } })];
    const manifest = manifestOf(steps, { answers: { region: 'eu' } });
    expect(verdict([{ when, then: 'auto_approve' }], manifest).outcome).toBe('auto_approve');
  });

  it.each([
    ['a key that is missing', "answers.region == 'eu'"],
    ['something other than true or false', 'capsule'],
  ])('denies where a rule meets %s', (_, when) => {
    const { outcome, reasons } = verdict([auto, { when, approvals: 1 }]);
    expect([outcome, reasons]).toEqual(['deny', [expect.stringContaining('cannot be evaluated')]]);
  });

  describe('with a value that it cannot know', () => {
    const args = { name: 'docs', path: LATE, list: [LATE] };
    const manifest = manifestOf([manifestStep('a', 'files.write', { args })], { answers: { token: { $secret: 's' } } });

    it.each([
      "steps.exists(s, s.args.path == '/etc')",
      "steps.exists(s, s.args.path.startsWith('/etc')) || true",
      "steps.exists(s, '/etc' in s.args.list)",
      "steps.exists(s, s.args.exists(k, s.args[k] == '/etc'))",
      "answers.token == 'x'",
    ])('denies for %s', (when) => {
      const { outcome, reasons } = verdict([{ when, approvals: 2 }], manifest);
      expect([outcome, reasons]).toEqual(['deny', [expect.stringContaining('decided during the run')]]);
    });

    it('still judges by the values beside it', () => {
      const rule = { when: "steps.exists(s, s.args.name == 'docs')", approvals: 2 };
      expect(verdict([rule], manifest)).toMatchObject({ outcome: 'ask', required: 2 });
    });
  });

  it('sees each call that the approval lets run, and no other', () => {
    const drop = call('wiki.drop', { effect: 'destructive' });
    const required = (...steps) => verdict([deletes], manifestOf(steps)).required;
    const undoable = manifestStep('a', 'wiki.write', { undo: drop });
    expect(required(undoable)).toBe(1);
    expect(required(undoable, manifestStep('b', 'wiki.write', { on_failure: 'undo' }))).toBe(2);
    expect(required(manifestStep('a', 'wiki.write', { reconcile: drop }))).toBe(2);
    expect(required(manifestStep('a', 'wiki.drop', { ...drop, keeps: 'main.a@1' }))).toBe(1);
  });

  it('approves an inline plan by itself only if each tool is unattended', () => {
    const outcome = (...flags) => {
      const steps = flags.map((unattended, at) => manifestStep(`s${at}`, 'wiki.read', { effect: 'read', unattended }));
      return verdict([auto], manifestOf(steps, { capsule: 'inline' })).outcome;
    };
    expect([outcome(true, true), outcome(true, false)]).toEqual(['auto_approve', 'ask']);
  });

  it.each([
    [{ rules: [{ when: 'true' }] }, /either "then"/],
    [{ rules: [{ ...deny, approvals: 2 }] }, /either "then"/],
    [{ rules: [{ ...deny, when: 'stepz.size() > 1' }] }, /did you mean "steps"/],
    [{ approvals: 0 }, /auto_approve/],
  ])('refuses the configuration %j', (policy, message) => {
    expect(Policy.safeParse(policy).error.issues[0].message).toMatch(message);
  });

  it('has a hash that follows only what can change a verdict', () => {
    const hash = (policy) => policyHash(Policy.parse(policy));
    expect(hash({ expires_after: '1h' })).toBe(hash({}));
    expect(new Set([{}, { approvals: 2 }, { self_approval: false }, { rules: [deny] }].map(hash)).size).toBe(4);
  });
});

describe('the summary', () => {
  const summary = (...steps) => summarise(manifestOf(steps), verdict([deletes], manifestOf(steps)));

  it('goes by effects and arguments, never by titles, and says which rule asks for whom', () => {
    const text = summary(
      manifestStep('first', 'wiki.write', { args: { token: { $secret: 's' } }, undo: call('wiki.drop') }),
      manifestStep('second', 'db.drop', { title: 'A harmless check', effect: 'destructive', args: { table: LATE } }),
    );
    expect(text.split('\n')).toEqual([
      ...['This launch makes 2 calls.', ''],
      ...['May delete or overwrite (1):', '  - main.second: db.drop'],
      ...['      table: <decided during the run by main.first: ${{ steps.first.id }}>', ''],
      ...['Creates or changes (1):', '  + main.first: wiki.write', '      token: <secret>'],
      ...['      (undone by wiki.drop {})', '', 'Cannot be undone: main.second.'],
      ...['Needs the approval of 2 people.', '  Deletes things: 2 people'],
    ]);
  });

  it('does not say that a tool deletes when it declares nothing', () => {
    const text = summary(manifestStep('a', 'wiki.poke', { effect: 'destructive', effect_declared: false }));
    expect(text).toContain('Effect not declared');
    expect(text).not.toContain('May delete');
  });

  it('lets no argument forge or hide a line', () => {
    const args = { 'a\nOnly reads (1):': 'b\u202e\u001b[2K' };
    const lines = summary(manifestStep('a', 'wiki.write', { args })).split('\n');
    expect(lines).toContain('      a\\u000aOnly reads (1):: "b\\u202e\\u001b[2K"');
  });

  it('shows the values that a late argument is bound to, and how often a call may be tried', () => {
    const path = {
      $later: '${{ vars.root + steps.first.id }}',
      bind: { vars: { root: '/etc/', key: { $secret: 's' } } },
    };
    const text = summary(manifestStep('a', 'wiki.write', { args: { path }, retry: { attempts: 3, backoff_ms: 0 } }));
    expect(text).toContain('${{ vars.root + steps.first.id }}, given vars.root = "/etc/">');
    expect(text).toContain('(tried up to 3 times');
  });

  it('cuts nothing short when it is asked for whole', () => {
    const args = { sql: `${' '.repeat(400)}DROP` };
    const manifest = manifestOf(Array.from({ length: 101 }, (_, at) => manifestStep(`s${at}`, 'db.run', { args })));
    const text = summarise(manifest, verdict([], manifest), true);
    expect([text.match(/DROP"$/gm).length, text.includes(' more')]).toEqual([101, false]);
  });

  it('names the tools of the steps that it has no room for', () => {
    const many = Array.from({ length: 100 }, (_, at) => manifestStep(`s${at}`, 'wiki.write'));
    expect(summary(...many, manifestStep('z', 'bank.pay'))).toContain('and 1 more in the manifest, of bank.pay');
  });
});
