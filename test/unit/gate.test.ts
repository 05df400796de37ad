import { describe, expect, it } from '@jest/globals';
import { narrowed, NOTHING_SPENT, overrun, plus } from '../../src/domain/gate/budget.js';
import { isAutoApproved, isOpen, refusalOf } from '../../src/domain/gate/gate.js';

const asking = (required, groups = []) => ({ outcome: 'ask', required, groups, reasons: [] });
const denying = { ...asking(1), outcome: 'deny', reasons: ['Never'] };
const review = (more = {}) => ({
  ...{ digest: 'd', policy_hash: 'p', verdict: asking(1), problems: [], banned: [], requiresOutsideVerdict: false },
  ...more,
});
const person = (subject, more = {}) => ({ subject, groups: [], made_by: [], ...more });
const problems = [{ code: 'unknown_tool', message: 'no such tool' }];

describe('an approval', () => {
  const allow = { decision: ' Allow ', policy_hash: 'p' };
  it.each([
    ['of the digest in review', {}, {}, undefined],
    ['of another digest', { digest: 'newer' }, {}, 'stale_digest'],
    ['of a denied plan', { verdict: denying }, {}, 'policy_denied'],
    ['of a plan with problems', { problems }, {}, 'not_ready'],
    ['of a plan over its budget', { overrun: 'cost would reach 2' }, {}, 'budget_exceeded'],
    ['by an editor', { banned: ['cy'] }, {}, 'self_approval'],
    ['with a key that comes from an editor', { banned: ['ana'] }, {}, 'self_approval'],
    ['by anyone else', { banned: ['di'] }, {}, undefined],
    ['with an outside denial', {}, { decision: 'deny' }, 'policy_denied'],
    ['with an empty outside decision', {}, { decision: '' }, 'policy_denied'],
    ['under another policy', {}, { policy_hash: 'older' }, 'stale_policy'],
    ['with an outside allow, of a denied plan', { verdict: denying }, allow, 'policy_denied'],
    ['with an outside allow, by an editor', { banned: ['cy'] }, allow, 'self_approval'],
    ['without a mandatory header', { requiresOutsideVerdict: true }, { decision: 'allow' }, 'policy_denied'],
    ['with the mandatory headers', { requiresOutsideVerdict: true }, allow, undefined],
  ])('%s', (_, state, outside, code) => {
    expect(refusalOf(review(state), person('cy', { made_by: ['ben', 'ana'] }), 'd', outside)?.code).toBe(code);
  });
});

describe('the gate', () => {
  it('counts people, not approvals', () => {
    expect(isOpen(asking(2), [person('cy'), person('cy')])).toBe(false);
    expect(isOpen(asking(2), [person('cy'), person('di')])).toBe(true);
  });

  it('needs enough people from each group', () => {
    const verdict = asking(2, [{ group: 'security', approvals: 1 }]);
    expect(isOpen(verdict, [person('cy'), person('di', { groups: ['legal'] })])).toBe(false);
    expect(isOpen(verdict, [person('ed', { groups: ['security'] })])).toBe(false);
    expect(isOpen(verdict, [person('cy'), person('ed', { groups: ['security'] })])).toBe(true);
  });

  it('never opens with no approval, nor for a denied plan', () => {
    expect(isOpen({ ...asking(0), outcome: 'auto_approve' }, [])).toBe(false);
    expect(isOpen(denying, [person('cy'), person('di')])).toBe(false);
  });

  it('approves by itself only where a person could, and no outside verdict is due', () => {
    const verdict = { ...asking(0), outcome: 'auto_approve' };
    const states = [{}, { problems }, { overrun: 'too much' }, { requiresOutsideVerdict: true }];
    expect(states.map((state) => isAutoApproved(review({ verdict, ...state })))).toEqual([true, false, false, false]);
  });
});

describe('a budget', () => {
  it.each([
    [{ cost: 10 }, { cost: 99, calls: 5, policy: 'warn' }, { cost: 10, calls: 5, policy: 'block' }],
    [{ cost: 10, policy: 'warn' }, { cost: 0 }, { cost: 0, policy: 'warn' }],
    [{ cost: 10, policy: 'warn' }, { policy: 'block' }, { cost: 10, policy: 'block' }],
    [{}, { tokens: 5, policy: 'warn' }, { tokens: 5, policy: 'warn' }],
  ])('of %j, narrowed by %j, is %j', (tenant, request, budget) => {
    expect(narrowed(tenant, request)).toEqual(budget);
  });

  it('may be reached exactly, and names each ceiling that would be passed', () => {
    const dime = { cost: 0.1, calls: 1, tokens: 50 };
    const spent = plus(plus(NOTHING_SPENT, dime), dime);
    expect(overrun({ cost: 0.3, calls: 3, tokens: 150 }, spent, dime)).toBeUndefined();
    expect(overrun({ cost: 0.25, tokens: 149 }, spent, dime)).toBe(
      'cost would reach 0.3, over the budget of 0.25; tokens would reach 150, over the budget of 149',
    );
  });
});
