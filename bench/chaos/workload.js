import { Random } from './random.js';

/** What each step comes after: a row, a fork and a join, and two rows side by side. */
const SHAPES = [
  { a: [], b: ['a'], c: ['b'] },
  { a: [], b: ['a'], c: ['a'], d: ['b', 'c'] },
  { a: [], b: ['a'], c: [], d: ['c'] },
];
export const FEWEST_STEPS = Math.min(...SHAPES.map((shape) => Object.keys(shape).length));

/**
 * The request for plan number `index`. Each step posts an entry of its own, and passes on the receipt of the step before it.
 * Every step has `retry`, which a lost answer must not use.
 */
export function requestFor(seed, index, { reconcile }) {
  const random = new Random(seed, `plan ${index}`);
  const steps = Object.entries(SHAPES[random.between(0, SHAPES.length - 1)]).map(([id, needs]) => {
    const entry = `${index}-${id}`;
    const after = needs.length > 0 ? `\${{ steps.${needs[0]}.receipt }}` : '';
    return {
      ...{ id, needs, tool: 'ledger.post', retry: { attempts: 3, backoff: '100ms' } },
      with: { entry, after, before_ms: random.between(20, 600), after_ms: random.between(20, 600) },
      ...(reconcile && random.oneIn(5) ? reconciled(entry) : { timeout: '4s' }),
    };
  });
  return { prompt: `Chaos plan ${index}`, definition: { steps } };
}

/** `reconcile` promises that no call lands after its timeout, so this one outlasts the longest pauses together. */
function reconciled(entry) {
  return { timeout: '30s', reconcile: { tool: 'ledger.find', with: { entry }, done_when: "result.receipt != ''" } };
}
