import { NOTHING_SPENT, overrun, plus, type Spend } from '../domain/gate/budget.js';
import type { Call } from '../domain/manifest/manifest.js';
import type { Outcome, StepError } from '../domain/run/one-step.js';
import type { PlanChange } from '../plans/plan-change.js';
import { budgetOf } from '../plans/review.js';

/** Why the budget has no room for the call, if it blocks. Passing a ceiling is recorded under either policy. */
export function budgetRefusal(change: PlanChange, subject: string, call: Call): StepError | undefined {
  const budget = budgetOf(change.plan, change.context.tenant);
  const passed = overrun(budget, change.plan.spent, spendOf(call));
  if (!passed) return undefined;
  const { policy = 'block' } = budget;
  change.decide({ kind: 'budget', subject, chosen: policy, reason: passed, alternatives: ['allow'] });
  return policy === 'block' ? { code: 'budget_exceeded', message: passed } : undefined;
}

/** Sets aside the most that the call may use, before it is sent. */
export function charge({ plan }: PlanChange, call: Call): void {
  plan.spent = plus(plan.spent, spendOf(call));
}

/** Only a built-in server can lower its own charge: any other could otherwise spend past every ceiling. */
export function correctCharge({ plan }: PlanChange, call: Call, { kind, tokens = call.tokens }: Outcome): void {
  const used = call.built_in ? tokens : Math.max(tokens, call.tokens);
  plan.spent =
    kind === 'unsent'
      ? plus(plan.spent, spendOf(call), -1)
      : plus(plan.spent, { ...NOTHING_SPENT, tokens: used - call.tokens });
}

function spendOf({ cost, tokens }: Call): Spend {
  return { cost, tokens, calls: 1 };
}
