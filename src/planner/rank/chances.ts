import type { Profile } from './profiles.js';
import { WEIGHTS, type Signs } from './weights.js';

/** The signs that a person can act on, each as the end of a sentence. The first that holds is given. */
const DOUBTS: [keyof Signs, string][] = [
  ['unexpectedQuestion', 'the prompt does not ask for something to be done'],
  ['notFor', 'the prompt names something that it is not for'],
  ['actionIsStrange', 'does not do what the prompt opens with'],
  ['thingIsStrange', 'the prompt asks for another thing'],
  ['createsAStrangeThing', 'the prompt asks for another thing'],
  ['nameOnlyQualifies', 'the prompt asks for another thing'],
  ['strangeKind', 'the prompt asks for another kind of thing'],
  ['nameOfAnExistingThing', 'the prompt speaks of one that exists'],
  ['nameOnlyDiscussed', 'the prompt does not ask for something to be done'],
  ['statement', 'the prompt does not ask for something to be done'],
  ['loneWord', 'only one word of the prompt points to it'],
  ['namelessWithFewWords', 'too little of the prompt points to it'],
];

export function logOddsOf(signs: Signs): number {
  return (Object.keys(WEIGHTS) as (keyof Signs)[]).reduce((sum, name) => sum + WEIGHTS[name] * signs[name], 0);
}

/** Likeliest first, by a conditional logit in which "none of them" scores 0 and takes the rest of the chance. */
export function chancesOf<Weighed extends { signs: Signs; wording: number }>(
  rivals: readonly Weighed[],
): (Weighed & { chance: number })[] {
  const odds = rivals.map(({ signs, wording }) => Math.exp(logOddsOf(signs) + wording));
  const all = odds.reduce((sum, each) => sum + each, 1);
  return rivals
    .map((rival, at) => ({ ...rival, chance: (odds[at] ?? 0) / all }))
    .sort((left, right) => right.chance - left.chance);
}

/** A wrong guess is worse than a question. A capsule of many words shares some with a prompt by chance, so it needs more. */
export function chanceNeededWith(signs: Signs, { isBrief }: Profile): number {
  if (signs.notFor && !signs.namedLoosely) return 1;
  if (signs.strangeKind || signs.unexpectedQuestion || signs.nameOfAnExistingThing) return isBrief ? 0.95 : 0.9;
  if (signs.wordyAndNameless || DOUBTS.some(([name]) => signs[name] > 0)) return 0.7;
  if (!signs.strangeWords) return 0.5;
  return isBrief || signs.plainlyAsked ? 0.6 : 0.7;
}

export function doubtOf(signs: Signs): string {
  return DOUBTS.find(([name]) => signs[name] > 0)?.[1] ?? 'too little of the prompt points to it';
}
