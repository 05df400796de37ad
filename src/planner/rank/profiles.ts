import type { Capsule } from '../../domain/capsule/schema.js';
import { allQuestions } from '../../domain/capsule/structure.js';
import { optionsOf } from '../../domain/intake/read-answer.js';
import { isEnglish, rarityOf } from '../language/english.js';
import { CREATE } from '../language/intent.js';
import { Speller } from '../language/slips.js';
import { isCommon, isMeaningful } from '../language/terms.js';
import { FILLERS, NARROWER, SYNONYMS, VERBS } from '../language/vocabulary.js';
import { articleOf, isValue, pairsIn, read, wordsIn, type Lexicon, type Reading, type Word } from './reading.js';

/** How much one use of a word ties it to a capsule. Uses add up, towards 1. */
const TIES = { name: 0.9, partOfName: 0.45, description: 0.4, example: 0.35, detail: 0.25 };
const SYNONYM = 0.7;
/** By SCOWL's size: the commoner a word is, the likelier it is there by chance. */
const TELLING: Partial<Record<number, number>> = { 10: 0.7, 20: 0.9 };
/** The title and the first keywords say what the thing is. */
const MAIN_NAMES = 4;
const FEW_EXAMPLES = 10;
const COMMON = 0.2;

/** What a capsule says of itself. */
export interface Profile {
  capsule: Capsule;
  /** Its title and each keyword. */
  names: Word[][];
  notFor: Word[][];
  examples: Reading[];
  /** The neighbouring words of its names and examples. */
  pairs: Set<string>;
  /** What it says that it does. */
  actions: Set<string>;
  /** It creates, and its examples seldom speak of "the" thing, as of one that exists. */
  makes: boolean;
  /** It has few examples, so its words are mostly its names, which a prompt may only mention. */
  isBrief: boolean;
}

/** The words of every capsule of a catalog, and how far each points to one capsule and not to the others. */
export class Profiles implements Lexicon {
  private readonly profiles = new Map<string, Profile>();
  /** By word, then by capsule. */
  private readonly exact = new Map<string, Map<string, number>>();
  private readonly synonymous = new Map<string, Map<string, number>>();
  private readonly vocabulary = new Set([...SYNONYMS.flat(), ...VERBS]);
  private readonly pairs: Set<string>;
  private readonly speller: Speller;

  constructor(capsules: readonly Capsule[]) {
    for (const capsule of capsules) this.profiles.set(capsule.id, this.learn(capsule));
    this.pairs = new Set([...this.profiles.values()].flatMap(({ pairs }) => [...pairs]));
    this.speller = new Speller(this.vocabulary);
  }

  correct(word: string): string {
    return this.speller.correct(word);
  }

  hasPair(pair: string): boolean {
    return this.pairs.has(pair);
  }

  of(id: string): Profile | undefined {
    return this.profiles.get(id);
  }

  /** From 0 to 1. */
  tie({ exact, term }: Word, id: string): number {
    return Math.max(this.exact.get(exact)?.get(id) ?? 0, SYNONYM * (this.synonymous.get(term)?.get(id) ?? 0));
  }

  /** How much the word says for each capsule that has it. */
  weightsOf(word: Word): Map<string, number> {
    const ties = [...(this.synonymous.get(word.term)?.keys() ?? [])].map((id) => [id, this.tie(word, id)] as const);
    const all = ties.reduce((sum, [, tie]) => sum + tie, 0);
    return new Map(ties.map(([id, tie]) => [id, (tie * tellingOf(word)) / Math.sqrt(1 + Math.min(all - tie, 4))]));
  }

  private learn(capsule: Capsule): Profile {
    const implied = capsule.keywords.flatMap((keyword) => NARROWER.get(keyword.toLowerCase()) ?? []);
    const names = [capsule.title, ...capsule.keywords, ...implied].map(wordsIn);
    const notFor = (capsule.not_for ?? []).map(wordsIn);
    const examples = capsule.examples.map((example) => read(example));
    const description = wordsIn(capsule.description);
    for (const name of names) this.add(capsule.id, name, name.length === 1 ? TIES.name : TIES.partOfName);
    for (const { words } of examples) this.add(capsule.id, words, TIES.example);
    this.add(capsule.id, description, TIES.description);
    this.add(capsule.id, wordsIn(detailsOf(capsule)), TIES.detail);
    this.add(
      capsule.id,
      wordsIn(labelsOf(capsule)).filter(({ text }) => !isEnglish(text)),
      TIES.detail,
    );
    for (const { text } of notFor.flat()) this.vocabulary.add(text);
    const actions = [...names.flat(), ...description, ...examples.flatMap(({ wishes }) => wishes[0]?.action ?? [])];
    const heads = new Set(names.slice(0, MAIN_NAMES).map((name) => name.at(-1)?.exact));
    const articles = examples.flatMap(({ words }) =>
      words.flatMap((word) => (heads.has(word.exact) ? (articleOf(word, words) ?? []) : [])),
    );
    return {
      makes:
        actions.some(({ term }) => term === CREATE) &&
        2 * articles.filter((article) => article === 'the').length < Math.max(1, articles.length),
      isBrief: examples.length <= FEW_EXAMPLES,
      capsule,
      names,
      notFor,
      examples,
      pairs: new Set([...names, ...examples.map(({ words }) => words)].flatMap(pairsIn)),
      actions: new Set(actions.map(({ term }) => term)),
    };
  }

  private add(id: string, words: readonly Word[], tie: number): void {
    const said = words.filter(({ text }) => isMeaningful(text));
    for (const word of said) if (!isValue(word)) this.vocabulary.add(word.text);
    for (const [index, key] of [
      [this.exact, 'exact'],
      [this.synonymous, 'term'],
    ] as const) {
      for (const word of new Set(said.map((each) => each[key]))) {
        const ties = index.get(word) ?? new Map<string, number>();
        index.set(word, ties.set(id, 1 - (1 - (ties.get(id) ?? 0)) * (1 - tie)));
      }
    }
  }
}

export function tellingOf(word: Word): number {
  if (isValue(word)) return 0.5;
  if (FILLERS.has(word.text) || (isCommon(word.text) && !word.isContent) || word.term === CREATE) return COMMON;
  return TELLING[rarityOf(word.text) ?? 0] ?? 1;
}

function detailsOf(capsule: Capsule): string {
  const ofQuestions = allQuestions(capsule).flatMap(({ id, prompt = '', extract }) => [
    id,
    prompt,
    ...(extract?.cues ?? []),
  ]);
  return [...ofQuestions, labelsOf(capsule), ...capsule.modules.map(({ title }) => title)].join(', ');
}

/** Those that are no English, such as Grafana, tell more than other details. */
function labelsOf(capsule: Capsule): string {
  return allQuestions(capsule)
    .flatMap(({ options }) => (Array.isArray(options) ? optionsOf({ options }).map(({ label }) => label) : []))
    .join(', ');
}
