import type { Capsule, Question } from '../../domain/capsule/schema.js';
import { allQuestions } from '../../domain/capsule/structure.js';
import { readPrompt } from '../extract/read-prompt.js';
import { CREATE } from '../language/intent.js';
import { ACTION_WORDS, isMeaningful, termOf, termsOf } from '../language/terms.js';
import { tellingOf, type Profile, type Profiles } from './profiles.js';
import { articleOf, isValue, pairsIn, type Reading, type Word } from './reading.js';
import type { Signs } from './weights.js';

/** A capsule that shares words with the prompt. */
export interface Match {
  profile: Profile;
  /** What each word of the prompt says for it. */
  weights: Map<Word, number>;
}

/** Any job can be asked for with these: "write the release note". */
const OPEN_ENDED = new Set(['create', 'write', 'book', 'deploy', 'remind', 'handle', 'plan'].map(termOf));
/** These leave it to the noun to say what the job is: "place an order". */
const LIGHT = new Set(termsOf('submit place file log request register process trigger initiate enable order'));
const CHANGE = termOf('change');
const WRITE = termOf('write');
const STATING = /^(?:is|are|was|were)$|[^e]ed$/;
const sum = (amounts: readonly number[]): number => amounts.reduce((total, amount) => total + amount, 0);

/** What speaks for and against a capsule. No sign knows a particular capsule, so their weights hold for anyone's. */
export function signsOf(reading: Reading, { profile, weights }: Match, profiles: Profiles): Signs {
  const { words, mood, action } = reading;
  const { capsule } = profile;
  const { particular, general, answered } = answersIn(reading.text, capsule);
  const tie = (word: Word): number => profiles.tie(word, capsule.id);
  const isStrange = (word: Word): boolean => word.isContent && tie(word) === 0 && !answered.has(word.term);
  const weightOf = (some: readonly Word[]): number => sum(some.map((word) => weights.get(word) ?? 0));

  const named = profile.names.flatMap((name) => placesOf(name, words));
  const loosely = profile.names.flatMap((name) => loosePlacesOf(name, words));
  const mentions = [...named, ...loosely];
  const wished = words.filter((word) => word.isWished && word.isContent && word !== action);
  const last = wished.findLast((word) => !answered.has(word.term) || tie(word) > 0);
  // Where the verb names the job, as in "buy a projector", anything may follow, but "rotate the logs" is another job.
  const isOpenObject =
    last !== undefined &&
    isStrange(last) &&
    action?.term !== CREATE &&
    !words.some((word) => word.isWished && articleOf(word, words) === 'the') &&
    mentions.some((place) => place.length === 1 && place[0] === action);
  const thing = isOpenObject ? action : last;
  // In "a logo for the website" the wish is for something else.
  const isBesideThePoint =
    thing !== undefined &&
    tie(thing) < 0.5 &&
    mentions.flat().every((word) => !word.isWished && word.clause === thing.clause);
  const content = words.filter(({ isContent }) => isContent);
  const asksQuestions = profile.examples.filter((example) => example.mood === 'question').length > 0;
  const isOwnAction = action !== undefined && action.term !== CREATE && tie(action) > 0;
  const isExisting = (place: Word[]): boolean =>
    articleOf(place[0] as Word, words) === 'the' && words[words.indexOf(place[0] as Word) - 1]?.term !== CREATE;
  const isSubject = (place: Word[]): boolean => {
    const at = words.indexOf(place.at(-1) as Word);
    return words
      .slice(at + 1, at + 3)
      .some(({ text, clause }) => clause === place[0]?.clause && /^(?:is|are|was|were|needs)$/.test(text));
  };
  const pairs = new Set(pairsIn(words).filter((pair) => profile.pairs.has(pair))).size;
  const said = content.filter(({ term }) => term !== CREATE);
  const own = new Set(said.filter((word) => tie(word) >= 0.5).map(({ term }) => term));
  const isNameTheThing = mentions.some((place) => thing !== undefined && place.includes(thing));
  const isLight =
    (LIGHT.has(action?.term ?? '') && mentions.flat().some(({ isWished }) => isWished)) ||
    (action?.term === WRITE && isNameTheThing);
  const otherThing = isNameTheThing ? undefined : thing;
  const isUnanswered = particular + general === 0;
  const isThin = isUnanswered && profile.isBrief;

  return {
    any: 1,
    // The more a capsule says of itself, the more words it shares with any prompt by chance.
    wordyAndNameless: mentions.length === 0 ? Math.log1p(profile.examples.length) : 0,
    words: Math.log1p(weightOf(words)),
    otherWords: Math.log1p(weightOf(words.filter((word) => !mentions.flat().includes(word)))),
    pairs: Math.log1p(pairs),
    likeAnExample: Math.max(0, ...profile.examples.map((example) => likeness(words, example.words))),
    strangeWords: Math.log1p(content.filter(isStrange).length),
    strangeValues: Number(isUnanswered && words.some((word) => isValue(word) && tie(word) === 0)),
    loneWord: Number(isThin && !isOpenObject && own.size < 2 && pairs === 0 && said.some(isStrange)),
    statement: Number(isThin && !reading.hasWish && mood === 'request' && words.some(({ text }) => STATING.test(text))),
    namelessWithFewWords: Number(mentions.length === 0 && content.filter((word) => tie(word) > 0).length < 3),
    named: Number(named.length > 0),
    namedByPhrase: Number(named.some((place) => place.length > 1)),
    namedLoosely: Number(mentions.length > 0),
    nameIsTheThing: Number(isNameTheThing),
    nameOnlyQualifies: Number(isBesideThePoint && mentions.length > 0),
    nameOfAnExistingThing: Number(mentions.length > 0 && profile.makes && mentions.every(isExisting)),
    thingIsAnothers: thing
      ? Math.max(0, ...profiles.weightsOf(thing).values()) - (weights.get(thing) ?? tie(thing)) > 0.3
        ? 1
        : 0
      : 0,
    thingIsStrange: Number(thing !== undefined && isStrange(thing)),
    thingExists: Number(otherThing !== undefined && profile.makes && articleOf(otherThing, words) === 'the'),
    nameOnlyDiscussed: Number(mentions.length > 0 && action === undefined && mentions.every(isSubject)),
    actionIsStrange: Number(action !== undefined && action.term !== CREATE && !isOwnAction && !isLight),
    createsAStrangeThing: Number(action?.term === CREATE && otherThing !== undefined && tie(otherThing) < 0.5),
    particularAnswers: Math.log1p(particular),
    generalAnswers: Math.log1p(general),
    notFor: Number(ruledOutIn(reading, profile).length > 0),
    question: Number(mood === 'question' && asksQuestions),
    unexpectedQuestion: Number(mood === 'question' && !asksQuestions),
  };
}

/** Why the capsule cannot be meant, however many of its words the prompt has. */
export function objectionTo(reading: Reading, profile: Profile): string | undefined {
  const { words, mood, action } = reading;
  if (mood === 'other') return 'the prompt does not ask for something to be done';
  if (isNotFor(reading, profile)) return 'the prompt asks for something that it is not for';
  if (!action || OPEN_ENDED.has(action.term) || profile.actions.has(action.term)) return undefined;
  if (action.term === CHANGE && !profile.makes) return undefined;
  // Nobody knows what an unlisted verb means, but one that acts on "the" thing does not make one.
  const isOnExisting = profile.makes && !LIGHT.has(action.term) && words[words.indexOf(action) + 1]?.text === 'the';
  const isForeign = ACTION_WORDS.has(action.text) || isOnExisting;
  return isForeign ? 'does not do what the prompt opens with' : undefined;
}

export function isNotFor(reading: Reading, profile: Profile): boolean {
  const wished = reading.words.filter(({ isWished }, at) => isWished || (at < 2 && !reading.action));
  const ruledOut = ruledOutIn(reading, profile);
  const last = wished.findLastIndex((word) => ruledOut.includes(word));
  // In "a customer website" it only describes the thing.
  return last >= 0 && !profile.names.some((name) => placesOf(name, wished.slice(last + 1)).length > 0);
}

/** The words of the prompt that the capsule says it is not for. */
function ruledOutIn({ words }: Reading, { notFor }: Profile): Word[] {
  return notFor.flatMap((phrase) => placesOf(phrase, words)).flat();
}

/** Where a phrase is said, word for word but in any inflection. */
function placesOf(phrase: readonly Word[], words: readonly Word[]): Word[][] {
  return words.flatMap(({ clause }, at) => {
    const isSaid = phrase.every(
      ({ exact }, index) => words[at + index]?.exact === exact && words[at + index]?.clause === clause,
    );
    return isSaid && phrase.length > 0 ? [words.slice(at, at + phrase.length)] : [];
  });
}

/** Where its words or their synonyms stand close together, in any order. */
function loosePlacesOf(name: readonly Word[], words: readonly Word[]): Word[][] {
  const terms = new Set(name.map(({ term }) => term));
  if (!name.some(({ text }) => isMeaningful(text))) return [];
  return words.flatMap((first, at) => {
    if (!terms.has(first.term)) return [];
    const near = words.slice(at, at + name.length + 2).filter(({ clause }) => clause === first.clause);
    const place = near.filter(
      ({ term }, index) => terms.has(term) && near.findIndex((one) => one.term === term) === index,
    );
    return place.length === terms.size ? [place] : [];
  });
}

/** The cosine of two texts' words. */
function likeness(left: readonly Word[], right: readonly Word[]): number {
  const [one, other] = [left, right].map(
    (words) => new Map(words.filter(({ text }) => isMeaningful(text)).map((word) => [word.term, tellingOf(word) ** 2])),
  ) as [Map<string, number>, Map<string, number>];
  const shared = sum([...one].map(([term, weight]) => Math.min(weight, other.get(term) ?? 0)));
  return shared && shared / Math.sqrt(sum([...one.values()]) * sum([...other.values()]));
}

/** `general` counts the kinds of value that any job may have. `answered` has the terms of the answers. */
function answersIn(prompt: string, capsule: Capsule): { particular: number; general: number; answered: Set<string> } {
  const { answers, without } = readPrompt(prompt, capsule);
  const found = allQuestions(capsule).filter(({ id, extract }) => Object.hasOwn(answers, id) && !extract?.whole);
  const isGeneral = ({ type }: Question): boolean => ['date', 'email', 'url', 'text', 'list'].includes(type);
  const general = found.filter(isGeneral).length;
  return {
    particular: found.length - general + without.length,
    general,
    answered: new Set(
      found.map(({ id }) => answers[id]).flatMap((value) => (typeof value === 'string' ? termsOf(value) : [])),
    ),
  };
}
