import { WEIGHTS, type Signs } from './weights.js';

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

/** A wrong guess is worse than a question, and likeliest where the prompt has none of the capsule's names. */
export function chanceNeededWith({ namedLoosely, notFor }: Signs): number {
  if (namedLoosely) return 0.6;
  return notFor ? 1 : 0.8;
}

export function doubtOf(signs: Signs): string {
  return DOUBTS.find(([name]) => signs[name] > 0)?.[1] ?? 'too little of the prompt points to it';
}
