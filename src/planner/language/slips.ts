import { distance } from 'fastest-levenshtein';
import { isEnglish } from './english.js';
import { exactTermOf, isCommon, termOf } from './terms.js';

const SHORTEST = 5;
const LONG = 9;

/** Whether `typed` is `word` with a letter missing, added, wrong or swapped; in a long word, two. */
function isSlipOf(typed: string, word: string): boolean {
  if (word.length < SHORTEST || Math.abs(typed.length - word.length) > 2 || typed[0] !== word[0]) return false;
  const edits = distance(typed, word);
  if (edits === 1) return true;
  if (edits !== 2) return false;
  const at = [...word].findIndex((letter, index) => letter !== typed[index]);
  const isSwap = typed === word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2);
  // Two edits at the start make an opposite: offboard, onboard.
  return isSwap || (word.length >= LONG && at >= 3);
}

/** A word of English is taken as it is typed: "contract" is no slip for "contact". */
export function isMistyped(typed: string, word: string): boolean {
  return isSlipOf(typed, word) && !isCommon(typed) && !isEnglish(typed);
}

/** One other letter in a short word mostly makes another word: audio, audit; pitch, patch. */
function isOtherWord(typed: string, word: string): boolean {
  return word.length === SHORTEST && typed.length === SHORTEST && distance(typed, word) === 1;
}

/** Reads typing slips as the known word that they are nearest to. */
export class Speller {
  private readonly byInitial = new Map<string, string[]>();
  private readonly terms: Set<string>;

  constructor(words: Iterable<string>) {
    const known = [...new Set(words)];
    this.terms = new Set(known.map(termOf));
    // With the stems, a slip in "onboard" is seen where a capsule says only "onboarding".
    for (const word of new Set(known.flatMap((each) => [each, exactTermOf(each)]))) {
      if (!this.byInitial.get(word.charAt(0))?.push(word)) this.byInitial.set(word.charAt(0), [word]);
    }
  }

  knows(word: string): boolean {
    return this.terms.has(termOf(word));
  }

  /** The word itself where it is known or English, or could be two different things. */
  correct(typed: string): string {
    if (this.knows(typed) || isCommon(typed) || isEnglish(typed)) return typed;
    const near =
      this.byInitial.get(typed.charAt(0))?.filter((word) => isSlipOf(typed, word) && !isOtherWord(typed, word)) ?? [];
    // A whole word is likelier than a stem: "promt" is a prompt, and does not promote.
    const likeliest = near.some(isEnglish) ? near.filter(isEnglish) : near;
    return new Set(likeliest.map(termOf)).size === 1 ? (likeliest[0] ?? typed) : typed;
  }
}
