import MiniSearch from 'minisearch';
import type { CatalogEntry } from '../catalog/catalog.js';
import type { Capsule } from '../domain/capsule/schema.js';
import { allQuestions } from '../domain/capsule/structure.js';
import { matches } from '../domain/expressions/pattern.js';
import { optionsOf } from '../domain/intake/read-answer.js';
import { readPrompt } from './extract/read-prompt.js';
import { actionOf, CREATE, isRequest, MAKING } from './language/intent.js';
import { Speller } from './language/slips.js';
import { isCommon, isMeaningful, plainWordsOf, termOf, termsOf } from './language/terms.js';
import { openingOf, without, withoutValues } from './language/values.js';
import { SYNONYMS } from './language/vocabulary.js';

const WEIGHTS = { names: 3, examples: 1.2, description: 1, details: 0.6 };
/** How far the best capsule must be ahead of the next. A wrong guess is worse than a question. */
const CLEAR_LEAD = 1.25;
/** Most requests create something. */
const CREATE_WEIGHT = 0.4;
const MOST_WORDS = 200;
/** The nearest capsules are also judged by how many of their questions the prompt answers. */
const READ_FOR_ANSWERS = 3;
const ANSWER_WEIGHT = 0.25;
const POLITE = new Set(['please', 'pls', 'thanks', 'ok', 'okay', 'so', 'now']);
const RULED_OUT = /\b(?:no(?! longer)|without|skip|omit|leave out)\b[^.,;:!?]{0,40}/gi;

export interface Ranking {
  chosen?: CatalogEntry;
  reason: string;
  /** Best first. */
  candidates: CatalogEntry[];
  /** Several capsules fit. */
  isContested: boolean;
}

interface Hit {
  entry: CatalogEntry;
  matched: string[];
  score: number;
}

interface Profile {
  /** The terms of its title and of each keyword. */
  names: string[][];
  /** All that it says of what it does. */
  terms: Set<string>;
  /** Each as `wordingOf` gives it. */
  examples: Set<string>;
}

function fieldsOf(capsule: Capsule): Record<keyof typeof WEIGHTS, string> {
  const details = allQuestions(capsule).flatMap(({ id, options, extract }) => [
    id,
    ...(extract?.cues ?? []),
    ...(Array.isArray(options) ? optionsOf({ options }).map(({ label }) => label) : []),
  ]);
  return {
    names: [capsule.title, ...capsule.keywords].join(', '),
    examples: withoutValues(capsule.examples.join(', ')),
    description: capsule.description,
    details: [...details, ...capsule.modules.map(({ title }) => title)].join(', '),
  };
}

/** Ranks one version of the catalog against prompts. */
export class CapsuleRanker {
  private readonly index = new MiniSearch({
    fields: Object.keys(WEIGHTS),
    tokenize: (text) => [...new Set(termsOf(text))],
  });
  private readonly profiles = new Map<string, Profile>();
  private readonly speller: Speller;

  constructor(capsules: readonly Capsule[]) {
    const words = SYNONYMS.flat();
    for (const capsule of capsules) {
      const fields = fieldsOf(capsule);
      const { names, examples, description } = fields;
      this.index.add({ id: capsule.id, ...fields });
      this.profiles.set(capsule.id, {
        names: [capsule.title, ...capsule.keywords].map((name) => termsOf(name).filter((term) => term !== CREATE)),
        terms: new Set(termsOf([names, examples, description].join(', '))),
        examples: new Set(capsule.examples.map(wordingOf).filter(Boolean)),
      });
      words.push(...plainWordsOf(Object.values(fields).join(', ')));
    }
    this.speller = new Speller(words);
  }

  /** A capsule's own patterns and examples come first. Its words decide where those name no capsule, or several. */
  rank(whole: string, offered: readonly CatalogEntry[]): Ranking {
    const prompt = openingOf(whole);
    const wording = wordingOf(prompt);
    const quoted = offered.filter(({ capsule }) => this.profiles.get(capsule.id)?.examples.has(wording));
    const matching = quoted.length > 0 ? quoted : offered.filter(({ capsule }) => hasFormOf(capsule, prompt));
    // One that follows up on the session has both the form and the context on its side.
    const following = matching.filter(({ capsule }) => capsule.follows);
    const claiming = following.length > 0 ? following : matching;
    const [only, rival] = claiming;
    if (!only) return this.byWords(prompt, offered);
    if (!rival) {
      const reason = quoted.length > 0 ? 'the prompt is one of its examples' : 'the prompt matches one of its patterns';
      return { chosen: only, reason, candidates: claiming, isContested: false };
    }
    const ranking = this.byWords(prompt, claiming);
    const candidates = [...new Set([...ranking.candidates, ...claiming])];
    const reason = `${only.capsule.id} and ${rival.capsule.id} both claim the prompt`;
    return ranking.chosen ? { ...ranking, candidates } : { reason, candidates, isContested: true };
  }

  private byWords(prompt: string, offered: readonly CatalogEntry[]): Ranking {
    const words = this.wordsIn(prompt);
    const terms = [...new Set(words.values())];
    const action = actionOf(prompt, (word) => this.speller.correct(word));
    const entries = new Map(offered.map((entry) => [entry.capsule.id, entry]));
    const found = this.index
      .search(
        { queries: terms },
        { boost: WEIGHTS, boostTerm: (term) => (term === CREATE ? CREATE_WEIGHT : 1), tokenize: (term) => [term] },
      )
      // The library multiplies by the number of terms found, which would let many weak words outweigh a name.
      .map(({ id, score, terms: matched }) => ({
        entry: entries.get(String(id)),
        matched,
        score: score / Math.sqrt(matched.length),
      }))
      .flatMap(({ entry, ...hit }) => (entry ? [{ entry, ...hit }] : []))
      .sort(bestFirst);
    const nearest = found
      .slice(0, READ_FOR_ANSWERS)
      .map((hit) => this.weigh(hit, prompt, terms, action))
      .sort(bestFirst);
    const candidates = [...nearest, ...found.slice(READ_FOR_ANSWERS)].map(({ entry }) => entry);
    const unsure = (reason: string, isContested = false): Ranking => ({ reason, candidates, isContested });

    const [best, next] = nearest.filter(({ doesAction }, place) => doesAction || place === 0);
    if (!best) return unsure('no capsule has any word of the prompt');
    const { id } = best.entry.capsule;
    if (!isRequest(prompt)) return unsure('the prompt does not ask for something to be done');
    if (!best.doesAction) return unsure(`${id} is the nearest, and does not do what the prompt opens with`);
    if (!best.isSupported) return unsure(`${id} is the nearest, and too little of the prompt points to it`);
    if (next?.isSupported && best.score < CLEAR_LEAD * next.score)
      return unsure(`${id} and ${next.entry.capsule.id} fit about equally well`, true);
    const matched = [...words].flatMap(([word, term]) => (best.matched.includes(term) ? [word] : [])).slice(0, 10);
    return {
      chosen: best.entry,
      reason: `it fits the prompt best, on the words: ${matched.join(', ')}`,
      candidates,
      isContested: false,
    };
  }

  /** The words that say what is wanted, with their terms: not values, not identifiers, and not what is ruled out. */
  private wordsIn(prompt: string): Map<string, string> {
    const text = without(withoutValues(prompt), [RULED_OUT]).replace(
      /(?<![\p{L}\p{N}])[\p{L}\p{N}]+(?:[-_.][\p{L}\p{N}]+)+/gu,
      (compound) =>
        plainWordsOf(compound).every((word) => this.speller.knows(word) || isCommon(word)) ? compound : '',
    );
    const names = new Set([...text.matchAll(/(?<=\p{Ll} )\p{Lu}\p{Ll}+/gu)].map(([name]) => name.toLowerCase()));
    const words = [...new Set(plainWordsOf(text).filter(isMeaningful))].slice(0, MOST_WORDS);
    return new Map(
      words.map((word) => [word, termOf(names.has(word) && word.length < 7 ? word : this.speller.correct(word))]),
    );
  }

  /** One shared word is a coincidence. It takes more of them, or answers to the capsule's questions, or little else said. */
  private weigh(
    hit: Hit,
    prompt: string,
    terms: readonly string[],
    action?: string,
  ): Hit & { doesAction: boolean; isSupported: boolean } {
    const { capsule } = hit.entry;
    const { names = [], terms: own = new Set() } = this.profiles.get(capsule.id) ?? {};
    const isNamed = names.some((name) => name.length > 0 && name.every((term) => terms.includes(term)));
    const evidence = hit.matched.filter((term) => term !== CREATE).length;
    const unexplained = terms.filter(
      (term) => term !== CREATE && term !== action && !hit.matched.includes(term) && !isCommon(term),
    ).length;
    const { answers, without } = readPrompt(prompt, capsule);
    // Some word can be found after almost any cue, so a text says less than a date or an option.
    const worth = new Map(
      allQuestions(capsule).map(({ id, type, extract }) => [id, extract?.whole ? 0 : type === 'text' ? 0.5 : 1]),
    );
    const filled = Object.keys(answers).reduce((sum, id) => sum + (worth.get(id) ?? 0), without.length);
    return {
      ...hit,
      score: hit.score * (1 + ANSWER_WEIGHT * filled),
      doesAction:
        action === undefined || action === CREATE || own.has(action) || (MAKING.has(action) && unexplained === 0),
      isSupported: isNamed ? evidence + filled >= 2 + unexplained / 6 || unexplained <= 1 : evidence + filled >= 4,
    };
  }
}

/** The same whatever its letter case, punctuation and politeness. */
function wordingOf(text: string): string {
  return plainWordsOf(text)
    .filter((word) => !POLITE.has(word))
    .join(' ');
}

function hasFormOf({ patterns = [] }: Capsule, prompt: string): boolean {
  return patterns.some((pattern) => matches(`(?i)${pattern}`, prompt.trim()));
}

function bestFirst(left: Hit, right: Hit): number {
  return right.score - left.score || (left.entry.capsule.id < right.entry.capsule.id ? -1 : 1);
}
