import type { Capsule, Question } from '../domain/capsule/schema.js';
import { allQuestions } from '../domain/capsule/structure.js';
import { readPrompt } from './extract/read-prompt.js';
import { CREATE, MAKING } from './language/intent.js';
import { termsOf } from './language/terms.js';

/** What a capsule says of itself. */
export interface Profile {
  /** The terms of its title and of each keyword. */
  names: string[][];
  /** All that it says of what it does. */
  terms: Set<string>;
}

/** What a prompt says, as terms. */
export interface Reading {
  prompt: string;
  /** In their order. */
  terms: string[];
  /** Those of general English, which point to no capsule and against none. */
  common: Set<string>;
  /** Those that name what is asked for. */
  wish: string[];
  action?: string;
}

export interface Evidence {
  /** How many of the capsule's questions the prompt answers. */
  filled: number;
  /** The thing asked for has one of the capsule's names, where elsewhere the name may only be mentioned. */
  isAskedFor: boolean;
  doesAction: boolean;
  isSupported: boolean;
}

/** One shared word is a coincidence. It takes more of them, or answers to the capsule's questions, or little else said. */
export function weighEvidence(reading: Reading, capsule: Capsule, profile: Profile, matched: string[]): Evidence {
  const { terms, common, wish, action } = reading;
  const { filled, particular, answered } = answersIn(reading.prompt, capsule);
  const isStrange = (term: string): boolean => term !== action && !matched.includes(term) && !common.has(term);
  const unexplained = terms.filter(isStrange).length;
  const names = profile.names.filter((name) => isSaid(name, terms, isStrange));
  const shared = matched.filter(
    (term) => term !== CREATE && (!common.has(term) || term === action || names.some((name) => name.includes(term))),
  );
  const support = shared.length + filled;

  // The last word of a phrase is the thing, unless it is an answer: a "blog post" is no blog, and "onboard Mira" onboards.
  const asked = wish.filter((term) => shared.includes(term) || (!common.has(term) && !answered.has(term)));
  const thing = asked.at(-1) ?? '';
  const isAskedFor = names.some((name) => name.at(-1) === thing);
  const mostModifiers = matched.includes(wish[0] ?? '') ? 2 : 1;
  const isForAnother = common.has(wish[0] ?? '') && asked.length > 0 && asked.every(isStrange);
  const isNamedEnough =
    (isAskedFor && asked.filter(isStrange).length <= mostModifiers) ||
    (unexplained <= 1 && !isStrange(thing)) ||
    support >= (isForAnother ? 3 : 2) + unexplained / 6;

  // Dates, addresses and the words of its questions fit many jobs, so without a name they count only beside its own words.
  const own = shared.filter((term) => profile.terms.has(term) && !common.has(term)).length;
  const isDescribed = support >= 4 && support > unexplained && own >= (particular >= 2 ? 1 : 2);

  const doesAction =
    action === undefined ||
    action === CREATE ||
    profile.terms.has(action) ||
    (MAKING.has(action) && unexplained === 0) ||
    // Nobody knows what an unlisted verb means, so answers outweigh it.
    (!common.has(action) && filled > 0);
  return { filled, isAskedFor, doesAction, isSupported: names.length > 0 ? isNamedEnough : isDescribed };
}

/** In any order, but with no strange word between: "change my phone plan" does not say "change plan". */
function isSaid(name: readonly string[], terms: readonly string[], isStrange: (term: string) => boolean): boolean {
  const places = name.map((term) => terms.indexOf(term));
  if (name.length === 0 || places.includes(-1)) return false;
  return !terms.slice(Math.min(...places), Math.max(...places)).some(isStrange);
}

/** `particular` leaves out the kinds of value that any job may have. `answered` has the terms of the answers. */
function answersIn(prompt: string, capsule: Capsule): { filled: number; particular: number; answered: Set<string> } {
  const { answers, without } = readPrompt(prompt, capsule);
  const found = allQuestions(capsule).filter(({ id, extract }) => Object.hasOwn(answers, id) && !extract?.whole);
  // Some word can be found after almost any cue, so a text or a list says less than a date or an option.
  const worth = (questions: Question[]): number =>
    questions.reduce((sum, { type }) => sum + (type === 'text' || type === 'list' ? 0.5 : 1), without.length);
  return {
    filled: worth(found),
    particular: worth(found.filter(({ type }) => !['date', 'email', 'url'].includes(type))),
    answered: new Set(
      found.map(({ id }) => answers[id]).flatMap((value) => (typeof value === 'string' ? termsOf(value) : [])),
    ),
  };
}
