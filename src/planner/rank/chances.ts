import { WEIGHTS, type Signs } from './weights.js';

const MANY_EXAMPLES = 10;

/** The signs that a person can act on, each as the end of a sentence. The first that holds is given. */
const DOUBTS: [keyof Signs, string][] = [
  ['unexpectedQuestion', 'the prompt does not ask for something to be done'],
  ['notFor', 'the prompt names something that it is not for'],
  ['actionIsStrange', 'does not do what the prompt opens with'],
  ['thingIsStrange', 'the prompt asks for another thing'],
];

/** Likeliest first, by a conditional logit in which "none of them" scores 0 and takes the rest of the chance. */
export function chancesOf<Weighed extends { signs: Signs }>(
  rivals: readonly Weighed[],
): (Weighed & { chance: number })[] {
  const names = Object.keys(WEIGHTS) as (keyof Signs)[];
  const odds = rivals.map(({ signs }) => Math.exp(names.reduce((sum, name) => sum + WEIGHTS[name] * signs[name], 0)));
  const all = odds.reduce((sum, each) => sum + each, 1);
  return rivals
    .map((rival, at) => ({ ...rival, chance: (odds[at] ?? 0) / all }))
    .sort((left, right) => right.chance - left.chance);
}

/** A wrong guess is worse than a question, and likeliest where a capsule of many words is not named by the prompt. */
export function chanceNeededWith({ namedLoosely, notFor, wordyAndNameless }: Signs): number {
  if (notFor && !namedLoosely) return 1;
  return wordyAndNameless > Math.log1p(MANY_EXAMPLES) ? 0.85 : 0.6;
}

export function doubtOf(signs: Signs): string {
  return DOUBTS.find(([name]) => signs[name] > 0)?.[1] ?? 'too little of the prompt points to it';
}
