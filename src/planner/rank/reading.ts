import { moodOf, type Mood } from '../language/intent.js';
import { ACTION_WORDS, exactTermOf, isCommon, isMeaningful, plainWordsOf, termOf } from '../language/terms.js';
import { ADDRESS, DATE, DOCUMENT, EMAIL, HOST, PATH, QUOTED } from '../language/values.js';
import { CONTAINERS, FILLERS, VERBS } from '../language/vocabulary.js';
import { askingPartOf, QUALIFYING } from '../language/wish.js';

export interface Word {
  text: string;
  /** The same for its inflections. */
  exact: string;
  /** The same for its synonyms too. */
  term: string;
  clause: number;
  /** It could be what is asked for: it is no word of every request, no value and nobody's name. */
  isContent: boolean;
}

/** What one clause asks for. */
export interface Wish {
  /** Its verb, where it plainly has one. */
  action?: Word;
  /** The phrase that names what is asked for, without what that is for or about. */
  wished: Word[];
  /** What was said before, where it asks for "it" or "one". */
  referred: Word[];
  /** It gives an order or says that something is wanted, and does not only state or name something. */
  isOrder: boolean;
}

type Clause = Omit<Wish, 'referred'> & { words: Word[] };

/** A request, or a capsule's example, as the ranking sees it. */
export interface Reading {
  text: string;
  words: Word[];
  mood: Mood;
  /** The orders, then a heading such as "New starter". With neither, the first thing that is said. Last, the wishes within those. */
  wishes: Wish[];
}

/** A value says nothing of the job, but its kind does: examples with a path make a path count for their capsule. */
const KINDS: [RegExp, string][] = [
  [ADDRESS, ' 0address '],
  [EMAIL, ' 0email '],
  [QUOTED, ' 0quotation '],
  [DATE, ' 0date '],
  [DOCUMENT, ' 0document '],
  [PATH, ' 0path '],
  [/\b\d{1,3}(?:\.\d{1,3}){3}\b/g, ' ip '],
  [/[$€£] ?\d[\d,.]{0,15}(?<![,.])/g, ' 0money '],
  [HOST, ' 0host '],
];
const RULED_OUT =
  /\b(?:(?<!\b(?:has|have|got|is|are) )no(?! longer| one| idea)|without|minus|skip|omit|leave out|(?<=[,.;] |and |but )(?:don['’]?t|do not))\b[^.,;:!?]{0,40}/gi;
const COMPOUND = /(?<![\p{L}\p{N}])[\p{L}\p{N}]+(?:[-_./][\p{L}\p{N}]+)+/gu;
const BETWEEN_CLAUSES = /[,;:.!?]+(?:\s|$)|\n|\s[-–—]\s|[()[\]]/;
/** Only a verb opens a wish before one of these, whether or not it is a known one. */
const AFTER_A_VERB = new Set(
  'a an the my our this that these those it them him her me us some all another two three four five six ten'.split(' '),
);
const AFTER_A_NOUN = new Set('is are was has needs'.split(' '));
/** After one of these, a word is a noun, or the verb of a statement. */
const NO_ORDER = new Set(
  'a an the my our this that is are was we i they he she has have did what which how able'.split(' '),
);
const MOST_WORDS = 300;
const MOST_WISHES = 10;

export const isStating = ({ text }: Word): boolean =>
  /^(?:is|are|was|were|has|have)$|^(?!called|named|titled).*[^e]ed$/.test(text);
export const isValue = ({ text }: Word): boolean => /^0\p{L}/u.test(text);

/** What a catalog knows of words. */
export interface Lexicon {
  correct(word: string): string;
  hasPair(pair: string): boolean;
}

export function read(text: string, lexicon?: Lexicon): Reading {
  const bare = KINDS.reduce((rest, [pattern, kind]) => rest.replace(pattern, kind), text)
    .replace(RULED_OUT, '')
    .replace(COMPOUND, (compound) => (isPhrase(compound, lexicon) ? compound : '0name'));
  const names = new Set([...bare.matchAll(/(?<=\p{L} )\p{Lu}\p{Ll}+/gu)].map(([name]) => name.toLowerCase()));
  const spelled = (typed: string): string =>
    (names.has(typed) && typed.length < 7) || !lexicon ? typed : lexicon.correct(typed);

  const clauses = bare.split(BETWEEN_CLAUSES, 40).map((clause, at): Clause => {
    const words = plainWordsOf(clause).map((word) => wordOf(spelled(word), at, names.has(word)));
    const asking = askingPartOf(clause);
    const asked = words.slice(asking === undefined ? 0 : words.length - plainWordsOf(asking).length);
    const start = asked.findIndex((word) => word.isContent || isValue(word) || names.has(word.text));
    const end = asked.findIndex((word, at) => at > start && endsTheThing(word, asked[at - 1], asked[at + 1]));
    const head = start < 0 ? [] : asked.slice(start, end < 0 ? undefined : end);
    // "To save money, …" says why, and not what.
    const isPurpose = asking === undefined && words[0]?.text === 'to';
    const action = !isPurpose && isVerb(head, asked.slice(0, start)) ? head[0] : undefined;
    return { words, wished: head, action, isOrder: asking !== undefined || action !== undefined };
  });
  const said = clauses.filter(({ wished }) => wished.some(({ isContent }) => isContent));
  const orders = said.filter(({ isOrder }) => isOrder);
  const headings = said.slice(0, 3).filter(({ isOrder, words }) => !isOrder && !words.some(isStating));
  const asked = orders.length > 0 ? [...orders, ...headings] : [...new Set([...said.slice(0, 1), ...headings])];
  const wishes = [...asked, ...said.flatMap(withinOf)].slice(0, MOST_WISHES).map((clause): Wish => {
    const { action, wished, isOrder } = clause;
    // In "I missed the report, can you list it" the thing was named before.
    const isReferring = action && wished.every((word) => word === action || (!word.isContent && !isValue(word)));
    const referred = isReferring ? said.slice(0, Math.max(0, said.indexOf(clause))).flatMap(({ words }) => words) : [];
    return { action, isOrder, wished, referred };
  });
  return { text, words: clauses.flatMap(({ words }) => words).slice(0, MOST_WORDS), mood: moodOf(text), wishes };
}

/** "Show it as a flowchart" asks for a flowchart too, and "Ana told me to get a site" for a site. */
function withinOf({ words, wished, isOrder }: Clause): Clause[] {
  return words.flatMap((word, at) => {
    const link = words[at - 1]?.text ?? '';
    const isAction =
      /^(?:to|and)$/.test(link) &&
      words[at - 2]?.text !== 'able' &&
      (ACTION_WORDS.has(word.text) || VERBS.has(word.text));
    const isForm =
      /^an?$/.test(word.text) && (/^(?:get|have)$/.test(link) || (isOrder && /^(?:as|into|to)$/.test(link)));
    if (!(isForm || (isAction && isOrder)) || wished.includes(word)) return [];
    const end = words.findIndex(({ text }, place) => place > at && QUALIFYING.has(text));
    return {
      words: [],
      wished: words.slice(at, end < 0 ? undefined : end),
      action: isAction ? word : undefined,
      isOrder: true,
    };
  });
}

/** "A rundown of the findings" asks for the findings, and in "a campaign pointing to" the thing has ended. */
function endsTheThing(word: Word, before?: Word, after?: Word): boolean {
  if (word.text === 'of') return !CONTAINERS.has(before?.text ?? '');
  const isGoingOn =
    /^(?!meeting|training|briefing).{3,}ing$/.test(word.text) &&
    before?.isContent === true &&
    /^(?:to|at|the|an?|our)$/.test(after?.text ?? '');
  return before?.text !== 'the' && (QUALIFYING.has(word.text) || isGoingOn);
}

/** "Read-only" and "go-to-market" are words, and "docs-site" is somebody's name for something. */
function isPhrase(compound: string, lexicon?: Lexicon): boolean {
  const words = wordsIn(compound);
  if (/[\d_.]/.test(compound)) return false;
  if (/-\p{L}{3,}ed$/u.test(compound)) return true;
  return (
    words.filter(({ isContent }) => isContent).length < 2 ||
    pairsIn(words).every((pair) => lexicon?.hasPair(pair) ?? true)
  );
}

/** The terms of neighbouring words. */
export function pairsIn(words: readonly Word[]): string[] {
  const said = words.filter(({ text }) => isMeaningful(text));
  return said
    .slice(1)
    .flatMap((word, at) =>
      said[at]?.clause === word.clause && (word.isContent || said[at].isContent) ? `${said[at].term} ${word.term}` : [],
    );
}

function isVerb([first, second]: readonly Word[], before: readonly Word[]): boolean {
  if (!first || before.some(({ text }) => NO_ORDER.has(text)) || AFTER_A_NOUN.has(second?.text ?? '')) return false;
  return (
    ACTION_WORDS.has(first.text) ||
    VERBS.has(first.text) ||
    (first.isContent && !/[^e]ed$|ing$/.test(first.text) && AFTER_A_VERB.has(second?.text ?? ''))
  );
}

/** The words of a name or a description, in which nothing is a value. */
export function wordsIn(text: string): Word[] {
  return plainWordsOf(text).map((word) => wordOf(word, 0));
}

function wordOf(text: string, clause: number, isName = false): Word {
  const isPlain = isMeaningful(text) && !FILLERS.has(text) && !/^\d/.test(text);
  const isContent = isPlain && !isName && (!isCommon(text) || ACTION_WORDS.has(text));
  return { text, exact: exactTermOf(text), term: termOf(text), clause, isContent };
}

/** Whether the noun is "a" thing or "the" thing; "our" and "this" count as "the". */
export function articleOf(noun: Word, words: readonly Word[]): 'a' | 'the' | undefined {
  const at = words.indexOf(noun);
  const { text = '' } =
    words.slice(Math.max(0, at - 3), at).findLast((word) => word.clause === noun.clause && !isMeaningful(word.text)) ??
    {};
  if (/^an?$/.test(text)) return 'a';
  return /^(?:the|our|my|this|that|your|their)$/.test(text) ? 'the' : undefined;
}
