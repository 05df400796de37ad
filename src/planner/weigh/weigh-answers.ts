import type { Capsule, Question } from '../../domain/capsule/schema.js';
import { own, type Json, type JsonObject } from '../../domain/json.js';
import { hasForm, isText } from '../extract/expected.js';
import { isInDoubt, isPiece } from './doubts.js';
import { Examiner, type Evidence } from './evidence.js';
import { ownScopeOf } from './scopes.js';
import { isFitted, withOdds, type Weighed } from './weights.js';

/** What the rules found needs less, because two ways of reading agree on it. */
const CHANCE_NEEDED = { found: 0.5, other: 0.9 };

interface Verdict {
  question: Question;
  items: Weighed[];
  /** That these items, and no others, are the answer. */
  chance: number;
}

/** The answers that are likely enough, of those that the rules `found` and of any others. No part of the prompt answers two questions. */
export function weighAnswers(text: string, capsule: Capsule, found: JsonObject): JsonObject {
  const examiner = new Examiner(text, capsule, found);
  const weighed = examiner.questions.filter(
    (question) => isFitted(ownScopeOf(capsule.id, question)) || !isSettledByAuthor(question, found),
  );
  const answers = Object.fromEntries(
    Object.entries(found).filter(([id, value]) => value === null || !weighed.some((each) => each.id === id)),
  );
  const verdicts = weighed.flatMap((question) => verdictOn(question, examiner) ?? []);
  const taken: Weighed[] = [];
  const isFree = (item: Weighed): boolean =>
    !taken.some((other) => overlap(item, other)) && examiner.takersOf(item).every((taker) => weighed.includes(taker));
  for (const { question, items } of verdicts.sort((left, right) => right.chance - left.chance)) {
    if (!items.every(isFree)) continue;
    taken.push(...items);
    const values = items.map(({ value }) => value);
    answers[question.id] = takesSeveral(question) ? values : (values[0] ?? null);
  }
  return answers;
}

export function takesSeveral({ type }: Question): boolean {
  return type === 'list' || type === 'multi_select';
}

/** Where no weights are fitted to the question, what `extract` finds stands, and what its pattern misses is no answer. */
function isSettledByAuthor(question: Question, found: JsonObject): boolean {
  return (
    hasForm(question) ||
    question.extract?.after !== undefined ||
    (question.extract !== undefined && own(found, question.id) !== undefined)
  );
}

function verdictOn(question: Question, examiner: Examiner): Verdict | undefined {
  const { prompt, tokens } = examiner;
  const found = examiner.foundFor(question);
  const isWhole = (item: Evidence): boolean =>
    !isText(question) || found.includes(item.value) || !isPiece(item, prompt, tokens);
  const values = byValue(examiner.evidenceFor(question).filter(isWhole));
  const items = values
    .filter(({ odds }) => odds > 1)
    .slice(0, takesSeveral(question) ? undefined : 1)
    .sort((left, right) => (left.place?.[0] ?? 0) - (right.place?.[0] ?? 0));
  const chance = chanceOf(question, items, values);
  const isFound = found.length === items.length && items.every(({ value }) => found.includes(value));
  // With a yes against a no, the person is asked.
  if (!isFound && found.length > 0 && question.type === 'boolean') return undefined;
  const isSure = isFound
    ? chance >= CHANCE_NEEDED.found
    : chance >= CHANCE_NEEDED.other && !isInDoubt(question, items, prompt, tokens);
  return items.length > 0 && isSure ? { question, items, chance } : undefined;
}

/** The likeliest first. A value that is said twice has the odds of both, and the place of the likelier. */
function byValue(evidence: readonly Evidence[]): Weighed[] {
  const likeliestFirst = (left: Weighed, right: Weighed): number => right.odds - left.odds;
  const values = new Map<Json, Weighed>();
  for (const item of withOdds(evidence).sort(likeliestFirst)) {
    const earlier = values.get(item.value);
    if (earlier) earlier.odds += item.odds;
    else values.set(item.value, item);
  }
  return [...values.values()].sort(likeliestFirst);
}

/** The values for one answer compete with each other. Each item of a list is in or out on its own. */
function chanceOf(question: Question, items: readonly Weighed[], values: readonly Weighed[]): number {
  return takesSeveral(question)
    ? values.reduce((chance, each) => (chance * (items.includes(each) ? each.odds : 1)) / (1 + each.odds), 1)
    : (items[0]?.odds ?? 0) / values.reduce((sum, { odds }) => sum + odds, 1);
}

function overlap({ place: one }: Weighed, { place: other }: Weighed): boolean {
  return one !== undefined && other !== undefined && one[0] <= other[1] && other[0] <= one[1];
}
