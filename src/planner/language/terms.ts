import { stemmer } from 'stemmer';
import { RecentMap } from '../../domain/recent-map.js';
import { ACTIONS, ALIASES, COMMON_WORDS, EMPTY_WORDS, PHRASES, STEMS, SYNONYMS } from './vocabulary.js';

/** A longer word, cut from a prompt, would keep all of that prompt in memory. */
const LONGEST_KEPT = 12;
const stems = new RecentMap<string, string>(20_000);

function stemOf(word: string): string {
  const stem = (): string => STEMS.get(word) ?? stemmer(word.slice(0, 40));
  return word.length > LONGEST_KEPT ? stem() : stems.obtain(word, stem);
}

const byStem = (groups: string[][]): Map<string, string> =>
  new Map(groups.flatMap((group) => group.map((word) => [stemOf(word), stemOf(group[0] ?? word)])));
export const ACTION_WORDS = new Set(ACTIONS.flat());
const [SAME_THING, SAME_JOB] = [byStem(ALIASES), byStem(SYNONYMS)];

export function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** In lower case, with no accents, and with phrases such as "tear down" as one word. */
export function plainWordsOf(text: string): string[] {
  const lower = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return wordsOf(PHRASES.reduce((rest, [phrase, word]) => rest.replace(phrase, word), lower));
}

/** The same for every inflection and alias of a word. */
export function exactTermOf(word: string): string {
  return SAME_THING.get(stemOf(word)) ?? stemOf(word);
}

/** The same for its synonyms too. */
export function termOf(word: string): string {
  return SAME_JOB.get(stemOf(word)) ?? stemOf(word);
}

/** A word of general English that is unlikely to be anybody's name for something. */
export function isCommon(word: string): boolean {
  return !isMeaningful(word) || COMMON_WORDS.has(word) || ACTION_WORDS.has(word);
}

export function isMeaningful(word: string): boolean {
  return !EMPTY_WORDS.has(word) && !/^\d+$/.test(word);
}

export function termsOf(text: string): string[] {
  return plainWordsOf(text).filter(isMeaningful).map(termOf);
}
