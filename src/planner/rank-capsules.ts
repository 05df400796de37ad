import MiniSearch from 'minisearch';
import type { CatalogEntry } from '../catalog/catalog.js';
import type { Capsule } from '../domain/capsule/schema.js';
import { allQuestions } from '../domain/capsule/structure.js';
import { matches } from '../domain/expressions/pattern.js';
import { optionsOf } from '../domain/intake/read-answer.js';
import { actionOf, CREATE, isRequest } from './language/intent.js';
import { Speller } from './language/slips.js';
import { isCommon, isMeaningful, plainWordsOf, termOf, termsOf } from './language/terms.js';
import { DATE, openingOf, PATH, without, withoutValues } from './language/values.js';
import { COMMON_WORDS, SYNONYMS } from './language/vocabulary.js';
import { wishIn, withoutCourtesy } from './language/wish.js';
import { weighEvidence, type Evidence, type Profile, type Reading } from './weigh-evidence.js';

const WEIGHTS = { names: 3, examples: 1.2, description: 1, details: 0.6 };
/** How far the best capsule must be ahead of the next. A wrong guess is worse than a question. */
const CLEAR_LEAD = 1.25;
/** Most requests create something. */
const CREATE_WEIGHT = 0.4;
const MOST_WORDS = 200;
/** The nearest capsules are also judged by how many of their questions the prompt answers. */
const READ_FOR_ANSWERS = 3;
const ANSWER_WEIGHT = 0.25;
/** What is asked for counts for more than what it is for or about. */
const WISH_WEIGHT = 2;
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

function fieldsOf(capsule: Capsule): Record<keyof typeof WEIGHTS, string> {
  const details = allQuestions(capsule).flatMap(({ id, options, extract }) => [
    id,
    ...(extract?.cues ?? []),
    ...(Array.isArray(options) ? optionsOf({ options }).map(({ label }) => label) : []),
  ]);
  return {
    names: [capsule.title, ...capsule.keywords].join(', '),
    examples: bareOf(capsule.examples.join(', ')),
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
  /** By capsule, each as `wordingOf` gives it. */
  private readonly examples = new Map<string, Set<string>>();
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
      });
      this.examples.set(capsule.id, new Set(capsule.examples.map(wordingOf).filter(Boolean)));
      words.push(...plainWordsOf(Object.values(fields).join(', ')));
    }
    this.speller = new Speller(words);
  }

  /** A capsule's own patterns and examples come first, with or without courtesy and slips. Its words decide where those name no capsule, or several. */
  rank(whole: string, offered: readonly CatalogEntry[]): Ranking {
    const prompt = openingOf(whole);
    const plain = withoutCourtesy(prompt).replace(/\p{L}+/gu, (word) => this.speller.correct(word.toLowerCase()));
    const forms = [...new Set([prompt.trim(), plain])];
    const wordings = forms.map(wordingOf);
    const quoted = offered.filter(({ capsule }) => wordings.some((each) => this.examples.get(capsule.id)?.has(each)));
    const matching = quoted.length > 0 ? quoted : offered.filter(({ capsule }) => hasFormOf(capsule, forms));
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
    const { words, ...reading } = this.read(prompt);
    const entries = new Map(offered.map((entry) => [entry.capsule.id, entry]));
    const found = this.index
      .search(
        { queries: reading.terms },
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
      .map((hit) => this.weigh(hit, reading))
      .sort(bestFirst);
    const candidates = [...nearest, ...found.slice(READ_FOR_ANSWERS)].map(({ entry }) => entry);
    const unsure = (reason: string, isContested = false): Ranking => ({ reason, candidates, isContested });

    const [best, next] = nearest.filter(({ doesAction }, place) => doesAction || place === 0);
    if (!best) return unsure('no capsule has any word of the prompt');
    const { id } = best.entry.capsule;
    if (!isRequest(prompt)) {
      // "What can you do?" is no nearer to a capsule for sharing the word "what" with it.
      const isGeneral = [...words.keys()].every((word) => COMMON_WORDS.has(word));
      return { ...unsure('the prompt does not ask for something to be done'), ...(isGeneral && { candidates: [] }) };
    }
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

  /** `words` say what is wanted, each with its term: not values, not identifiers, and not what is ruled out. */
  private read(prompt: string): Reading & { words: Map<string, string> } {
    const text = without(bareOf(prompt), [RULED_OUT]).replace(
      /(?<![\p{L}\p{N}])[\p{L}\p{N}]+(?:[-_.][\p{L}\p{N}]+)+/gu,
      (compound) =>
        plainWordsOf(compound).every((word) => this.speller.knows(word) || isCommon(word)) ? compound : '',
    );
    const names = new Set([...text.matchAll(/(?<=\p{Ll} )\p{Lu}\p{Ll}+/gu)].map(([name]) => name.toLowerCase()));
    const words = new Map(
      [...new Set(plainWordsOf(text).filter(isMeaningful))]
        .slice(0, MOST_WORDS)
        .map((word) => [word, termOf(names.has(word) && word.length < 7 ? word : this.speller.correct(word))]),
    );
    const terms = [...new Set(words.values())];
    return {
      prompt,
      words,
      terms,
      common: new Set([CREATE, ...[...words].flatMap(([word, term]) => (isCommon(word) ? [term] : []))]),
      wish: wishIn(text).flatMap((word) => words.get(word) ?? []),
      action: actionOf(prompt, (word) => this.speller.correct(word)),
    };
  }

  private weigh(hit: Hit, reading: Reading): Hit & Evidence {
    const { capsule } = hit.entry;
    const profile = this.profiles.get(capsule.id) ?? { names: [], terms: new Set() };
    const evidence = weighEvidence(reading, capsule, profile, hit.matched);
    const weight =
      (1 + ANSWER_WEIGHT * evidence.filled) * (evidence.isAskedFor && evidence.doesAction ? WISH_WEIGHT : 1);
    return { ...hit, ...evidence, score: hit.score * weight };
  }
}

/** The month of a date and the folders of a path say nothing of the job. */
function bareOf(text: string): string {
  return without(withoutValues(text), [DATE, PATH]);
}

/** The same whatever its letter case, punctuation and politeness. */
function wordingOf(text: string): string {
  return plainWordsOf(text)
    .filter((word) => !POLITE.has(word))
    .join(' ');
}

function hasFormOf({ patterns = [] }: Capsule, forms: readonly string[]): boolean {
  return patterns.some((pattern) => forms.some((form) => matches(`(?i)${pattern}`, form)));
}

function bestFirst(left: Hit, right: Hit): number {
  return right.score - left.score || (left.entry.capsule.id < right.entry.capsule.id ? -1 : 1);
}
