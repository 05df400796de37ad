import { z } from 'zod';
import { closed } from '../faults.js';

const MEASURES = ['cost', 'calls', 'tokens'] as const;
const Amount = z.number().min(0);

export const Budget = closed({
  cost: Amount.optional(),
  calls: Amount.optional(),
  tokens: Amount.optional(),
  policy: z.enum(['warn', 'block']).optional(),
}).meta({ id: 'Budget' });
export type Budget = z.infer<typeof Budget>;

export const Spend = z.object({ cost: z.number(), calls: z.number(), tokens: z.number() });
export type Spend = z.infer<typeof Spend>;

export const NOTHING_SPENT: Spend = { cost: 0, calls: 0, tokens: 0 };

/** A request can lower the tenant's ceilings and turn `warn` into `block`, and nothing else. */
export function narrowed(tenant: Budget, request: Budget): Budget {
  const lowest = MEASURES.flatMap((measure) => {
    const ceilings = [tenant[measure], request[measure]].filter((ceiling) => ceiling !== undefined);
    return ceilings.length > 0 ? [[measure, Math.min(...ceilings)] as const] : [];
  });
  const tenantBlocks = tenant.policy === 'block' || (!tenant.policy && MEASURES.some((measure) => measure in tenant));
  return {
    ...Object.fromEntries(lowest),
    policy: tenantBlocks ? 'block' : (request.policy ?? tenant.policy ?? 'block'),
  };
}

/** Rounded, so that three calls at 0.1 fit a ceiling of 0.3. */
export function plus(spent: Spend, more: Spend, sign: 1 | -1 = 1): Spend {
  const sum = (measure: keyof Spend): number => Number((spent[measure] + sign * more[measure]).toFixed(6));
  return { cost: sum('cost'), calls: sum('calls'), tokens: sum('tokens') };
}

/** Which ceilings spending `more` would pass, in words. */
export function overrun(budget: Budget, spent: Spend, more: Spend): string | undefined {
  const total = plus(spent, more);
  const passed = MEASURES.filter((measure) => more[measure] > 0 && total[measure] > (budget[measure] ?? Infinity));
  return (
    passed
      .map((measure) => `${measure} would reach ${total[measure]}, over the budget of ${budget[measure]}`)
      .join('; ') || undefined
  );
}
