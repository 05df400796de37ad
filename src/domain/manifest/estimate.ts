import { z } from 'zod';
import { makesCall, type Call, type Manifest } from './manifest.js';

export const Estimate = z.object({
  steps: z.number().describe('Calls, if each is made once'),
  cost: z.number(),
  tokens: z.number(),
});
export type Estimate = z.infer<typeof Estimate>;

export function estimateOf({ steps }: Pick<Manifest, 'steps'>): Estimate {
  const calls = steps.filter(makesCall);
  const total = (amount: (call: Call) => number): number =>
    Number(calls.reduce((sum, call) => sum + amount(call), 0).toFixed(6));
  return {
    steps: calls.length,
    cost: total(({ cost }) => cost),
    tokens: total(({ tokens }) => tokens),
  };
}
