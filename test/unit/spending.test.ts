import { describe, expect, it } from '@jest/globals';
import { charge, correctCharge } from '../../src/calls/spending.js';
import { NOTHING_SPENT } from '../../src/domain/gate/budget.js';
import { call } from '../support/manifests.js';

function spentOn(outcome, more = {}) {
  const [change, made] = [{ plan: { spent: NOTHING_SPENT } }, call('model.write', { cost: 2, tokens: 100, ...more })];
  charge(change, made);
  correctCharge(change, made, outcome);
  return change.plan.spent;
}

describe('a call for which 100 tokens were set aside', () => {
  it.each([
    [true, 30, 30],
    [true, undefined, 100],
    [undefined, 0, 100],
    [undefined, 250, 250],
  ])('with built_in: %s and a count of %s is charged %i', (built_in, tokens, charged) => {
    expect(spentOn({ kind: 'result', tokens }, { built_in })).toEqual({ calls: 1, cost: 2, tokens: charged });
  });

  it('costs nothing if it was never sent', () => expect(spentOn({ kind: 'unsent' })).toEqual(NOTHING_SPENT));
});
