import { readFileSync } from 'node:fs';
import { keptFor } from '../kept-for.js';
import type { Candidate } from './candidates.js';
import type { Evidence } from './evidence.js';
import type { Signs } from './surroundings.js';

/** What each sign adds to a candidate's log-odds. bench/eval/fit-words.js writes the file. */
interface Weights {
  /** A sign's number is quicker to look up in each scope than its text. */
  numbers: Map<string, number>;
  byScope: Map<string, Map<number, number>>;
}

export type Weighed = Candidate & { odds: number };

/** A sum of odds must stay finite. */
const MOST_LOG_ODDS = 40;

let fitted: Weights | undefined;

/** They are read at the first request, so that start-up does not wait. */
function weights(): Weights {
  if (fitted) return fitted;
  const text = readFileSync(new URL('weights.json', import.meta.url), 'utf8');
  const { numbers, byScope }: Weights = { numbers: new Map(), byScope: new Map() };
  for (const [scope, signs] of Object.entries(JSON.parse(text) as Record<string, Record<string, number>>)) {
    const known = new Map<number, number>();
    for (const [sign, weight] of Object.entries(signs)) {
      const number = numbers.get(sign) ?? numbers.size;
      numbers.set(sign, number);
      known.set(number, weight);
    }
    byScope.set(scope, known);
  }
  fitted = { numbers, byScope };
  return fitted;
}

const numbersOf = keptFor((signs: Signs) =>
  signs.map((sign) => weights().numbers.get(sign)).filter((number) => number !== undefined),
);

export function isFitted(scope: string): boolean {
  return weights().byScope.has(scope);
}

/** Each candidate with its odds against no answer at all. */
export function withOdds(evidence: readonly Evidence[]): Weighed[] {
  const sums = new Map<readonly string[], Map<Signs, number>>();
  return evidence.map((item) => {
    const summed = sums.get(item.scopes) ?? new Map<Signs, number>();
    sums.set(item.scopes, summed);
    let logOdds = 0;
    for (const signs of item.signs) {
      const sum = summed.get(signs) ?? sumOf(item.scopes, signs);
      summed.set(signs, sum);
      logOdds += sum;
    }
    return { value: item.value, place: item.place, odds: Math.exp(Math.min(logOdds, MOST_LOG_ODDS)) };
  });
}

export function sumOf(scopes: readonly string[], signs: Signs): number {
  const numbers = numbersOf(signs);
  let sum = 0;
  for (const scope of scopes) {
    const known = weights().byScope.get(scope);
    if (known) for (const number of numbers) sum += known.get(number) ?? 0;
  }
  return sum;
}
