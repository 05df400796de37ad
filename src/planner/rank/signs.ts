import type { Capsule, Question } from '../../domain/capsule/schema.js';
import { allQuestions } from '../../domain/capsule/structure.js';
import { readByRules } from '../extract/read-by-rules.js';
import { CREATE } from '../language/intent.js';
import { isMeaningful, termOf, termsOf } from '../language/terms.js';
import { CONTAINERS } from '../language/vocabulary.js';
import { LIGHT, ruledOutIn, type Match } from './match.js';
import { loosePlacesOf, placesOf } from './places.js';
import { tellingOf, type Profiles } from './profiles.js';
import { articleOf, isStating, isValue, pairsIn, type Reading, type Word } from './reading.js';
import { thingOf } from './thing.js';
import type { Signs } from './weights.js';

/** It too is light before a capsule's thing: "write the release note". */
const WRITE = termOf('write');
const ENDING = new Set(termsOf('remove cancel leave'));
const sum = (amounts: readonly number[]): number => amounts.reduce((total, amount) => total + amount, 0);

/** What speaks for and against a capsule. No sign knows a particular capsule, so their weights hold for anyone's. */
export function signsOf(reading: Reading, { profile, weights, wish }: Match, profiles: Profiles): Signs {
  const { words, mood } = reading;
  const { action } = wish;
  const { capsule } = profile;
  const { particular, formed, texts, answered } = answersIn(reading.text, capsule);
  const tie = (word: Word): number => profiles.tie(word, capsule.id);
  const isWished = (word: Word): boolean => wish.wished.includes(word) || wish.referred.includes(word);
  const isStrange = (word: Word): boolean =>
    word.isContent && tie(word) === 0 && !answered.has(word.term) && !CONTAINERS.has(word.text);
  const weightOf = (some: readonly Word[]): number => sum(some.map((word) => weights.get(word) ?? 0));

  const named = profile.names.flatMap((name) => placesOf(name, words));
  const loosely = profile.names.flatMap((name) => loosePlacesOf(name, words, wish.wished));
  const mentions = [...named, ...loosely];
  const wished = wish.wished.filter((word) => word.isContent && word !== action);
  const { thing, isOpenObject, isMade } = thingOf(wish, mentions, tie, answered);
  const isNearby = ({ clause }: Word): boolean => clause === wish.wished[0]?.clause;
  // In "a logo for the website" the wish is for something else.
  const isBesideThePoint =
    thing !== undefined &&
    tie(thing) < 0.5 &&
    mentions.flat().every((word) => !isWished(word) && word.clause === thing.clause);
  const content = words.filter(({ isContent }) => isContent);
  const likeAnExample = Math.max(0, ...profile.examples.map((example) => likeness(words, example.words)));
  const asksQuestions = profile.examples.filter((example) => example.mood === 'question').length > 0;
  const isOwnAction = action !== undefined && action.term !== CREATE && tie(action) > 0;
  const isExisting = (place: Word[]): boolean =>
    articleOf(place[0] as Word, words) === 'the' &&
    words[words.indexOf(place[0] as Word) - 1]?.term !== CREATE &&
    !(isMade && place.at(-1) === thing);
  const isSubject = (place: Word[]): boolean => {
    const at = words.indexOf(place.at(-1) as Word);
    return words
      .slice(at + 1, at + 3)
      .some(({ text, clause }) => clause === place[0]?.clause && /^(?:is|are|was|were|needs)$/.test(text));
  };
  // "A forklift certificate" and "a certificate of employment" are not the usual one.
  const isOfStrangeKind = (noun: Word): boolean => {
    const at = words.indexOf(noun);
    const kinds = [words[at - 1], words[at + 1]?.text === 'of' ? words[at + 2] : undefined];
    return kinds.some((word) => word?.clause === noun.clause && word !== action && isStrange(word));
  };
  const pairs = new Set(pairsIn(words).filter((pair) => profile.pairs.has(pair))).size;
  const said = content.filter(({ term }) => term !== CREATE);
  const own = new Set(said.filter((word) => tie(word) >= 0.5).map(({ term }) => term));
  const isNameTheThing = mentions.some((place) => thing !== undefined && place.includes(thing));
  const isLight =
    (LIGHT.has(action?.exact ?? '') && mentions.flat().some(isWished)) || (action?.term === WRITE && isNameTheThing);
  // A capsule of many names has a synonym of one in many a prompt.
  const [opening] = (profile.isBrief ? mentions : named).find((place) => thing && place.includes(thing)) ?? [];
  // Any words may say what it is for, as in "a website for a dog groomer".
  const isPlainlyAsked =
    opening !== undefined &&
    mood === 'request' &&
    (wish.isOrder || !words.filter(isNearby).some(isStating)) &&
    (action === undefined || action.term === CREATE || isLight) &&
    (articleOf(opening, words) !== 'the' || isMade || wished.some(({ text }) => CONTAINERS.has(text)));
  const otherThing = isNameTheThing ? undefined : thing;
  const isUnanswered = particular + formed + texts === 0;
  const isThin = isUnanswered && profile.isBrief;
  const otherWords = Math.log1p(weightOf(words.filter((word) => !mentions.flat().includes(word))));

  return {
    any: 1,
    // The more a capsule says of itself, the more words it shares with any prompt by chance.
    wordyAndNameless: mentions.length === 0 ? Math.log1p(profile.examples.length) : 0,
    words: Math.log1p(weightOf(words)),
    otherWords,
    otherWordsOfFew: profile.isBrief ? otherWords : 0,
    pairs: Math.log1p(pairs),
    likeOneOfMany: mentions.length === 0 && !profile.isBrief ? likeAnExample : 0,
    strangeWords: Math.log1p(Math.min(3, content.filter(isStrange).length)),
    strangeWish: isOpenObject ? 0 : Math.log1p(wished.filter(isStrange).length),
    strangeValues: Number(isUnanswered && words.some((word) => isValue(word) && tie(word) === 0)),
    knownValues: Number(words.some((word) => isValue(word) && word.text !== '0name' && tie(word) > 0)),
    othersWords: Math.log1p(
      sum(said.filter(isNearby).map((word) => (tie(word) > 0.3 ? 0 : strongestOf(word, profiles) ** 2))),
    ),
    strangeClause: isPlainlyAsked ? 0 : Math.log1p(content.filter(isNearby).filter(isStrange).length),
    plainlyAsked: Number(isPlainlyAsked),
    strangeObject: Number(isOpenObject && isUnanswered),
    strangeKind: Number(isThin && isNameTheThing && thing !== undefined && isOfStrangeKind(thing)),
    loneWord: Number(
      isThin &&
        !isOpenObject &&
        !(wish.isOrder && isNameTheThing && !wished.some(isStrange)) &&
        own.size < 2 &&
        pairs === 0 &&
        said.some(isStrange),
    ),
    statement: Number(isThin && !wish.isOrder && mood === 'request' && words.some(isStating)),
    namelessWithFewWords: Number(mentions.length === 0 && content.filter((word) => tie(word) > 0).length < 3),
    named: Number(named.length > 0),
    namedByPhrase: Number(named.some((place) => place.length > 1)),
    namedLoosely: Number(mentions.length > 0),
    nameIsTheThing: Number(isNameTheThing),
    nameIsANewThing: Number(isNameTheThing && profile.makes && (isMade || articleOf(thing as Word, words) === 'a')),
    nameOnlyQualifies: Number(isBesideThePoint && mentions.length > 0),
    nameOfAnExistingThing: Number(mentions.length > 0 && profile.makes && mentions.every(isExisting)),
    nameOnlyDescribes: Number(
      otherThing !== undefined &&
        mentions.length > 0 &&
        mentions.every((place) => words[words.indexOf(place.at(-1) as Word) + 1] === otherThing),
    ),
    unexpectedEnding: Number(profile.makes && content.some((word) => ENDING.has(word.term) && isStrange(word))),
    thingIsAnothers: Number(
      thing !== undefined && strongestOf(thing, profiles) - (weights.get(thing) ?? tie(thing)) > 0.3,
    ),
    thingIsStrange: Number(thing !== undefined && isStrange(thing)),
    thingExists: Number(otherThing !== undefined && profile.makes && articleOf(otherThing, words) === 'the'),
    nameOnlyDiscussed: Number(mentions.length > 0 && action === undefined && mentions.every(isSubject)),
    actionIsStrange: Number(action !== undefined && action.term !== CREATE && !isOwnAction && !isLight),
    createsAStrangeThing: Number(action?.term === CREATE && otherThing !== undefined && tie(otherThing) < 0.5),
    particularAnswers: Math.log1p(particular),
    textAnswers: Math.log1p(texts),
    namedWithAnswers: mentions.length > 0 || profile.isBrief ? Math.log1p(particular + formed + texts) : 0,
    notFor: Number(ruledOutIn(reading, profile).some(isNearby)),
    notForElsewhere: Number(ruledOutIn(reading, profile).some((word) => !isNearby(word))),
    question: Number(mood === 'question' && asksQuestions),
    unexpectedQuestion: Number(mood === 'question' && !asksQuestions),
  };
}

function strongestOf(word: Word, profiles: Profiles): number {
  return Math.max(0, ...profiles.weightsOf(word).values());
}

/** The cosine of two texts' words. */
function likeness(left: readonly Word[], right: readonly Word[]): number {
  const [one, other] = [left, right].map(
    (words) => new Map(words.filter(({ text }) => isMeaningful(text)).map((word) => [word.term, tellingOf(word) ** 2])),
  ) as [Map<string, number>, Map<string, number>];
  const shared = sum([...one].map(([term, weight]) => Math.min(weight, other.get(term) ?? 0)));
  return shared && shared / Math.sqrt(sum([...one.values()]) * sum([...other.values()]));
}

/** The answers that the prompt states, counted by how much their kind tells. `answered` has their terms. */
function answersIn(
  prompt: string,
  capsule: Capsule,
): Record<'particular' | 'formed' | 'texts', number> & { answered: Set<string> } {
  const { answers, without } = readByRules(prompt, capsule);
  const found = allQuestions(capsule).filter(({ id, extract }) => Object.hasOwn(answers, id) && !extract?.whole);
  const count = (...types: Question['type'][]): number => found.filter(({ type }) => types.includes(type)).length;
  const [formed, texts] = [count('date', 'email', 'url'), count('text', 'long_text', 'list')];
  return {
    particular: found.length - formed - texts + without.length,
    formed,
    texts,
    answered: new Set(
      found.flatMap(({ id }) => answers[id]).flatMap((value) => (typeof value === 'string' ? termsOf(value) : [])),
    ),
  };
}
