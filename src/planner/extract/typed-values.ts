import type { Question } from '../../domain/capsule/schema.js';
import { boundsOf, readAnswer } from '../../domain/intake/read-answer.js';
import type { Json } from '../../domain/json.js';
import { exactTermOf, wordsOf } from '../language/terms.js';
import { ADDRESS, DATE, EMAIL, PATH, without, withoutValues } from '../language/values.js';
import { cuesOf, isWritersOwn } from './cues.js';
import { numbersIn, type Amount } from './numbers.js';
import { mentions, type PromptText, type Span } from './prompt-text.js';

const MONEY_WORDS = /budget|cost|price|amount|spend|total|fee|salary|usd|eur/i;
/** A cue further from a value than this many words is about something else. */
const MOST_WORDS_BETWEEN = 4;
const MOST_OF_A_KIND = 20;

const KINDS: { types: Question['type'][]; find: (prompt: PromptText) => Amount[] }[] = [
  { types: ['url'], find: ({ text }) => mentions(text, ADDRESS) },
  { types: ['email'], find: ({ text }) => mentions(without(text, [ADDRESS]), EMAIL) },
  { types: ['date'], find: ({ text }) => mentions(withoutValues(text), DATE) },
  { types: ['number', 'rating'], find: numbersIn },
];

/** Those that a question of the type could take. */
export function valuesOfType(prompt: PromptText, type: Question['type']): Amount[] {
  return (KINDS.find(({ types }) => types.includes(type))?.find(prompt) ?? [])
    .filter((each) => prompt.isFree(each) && !prompt.isRuledOut(each) && !isRelative(prompt, each))
    .slice(0, MOST_OF_A_KIND);
}

/** Values that are known by their form. Each goes to the question whose cue is nearest, or to the only one there is. */
export function* typedValues(
  prompt: PromptText,
  questions: readonly Question[],
  all: readonly Question[],
): Generator<[Question, Json]> {
  for (const { types } of KINDS) {
    const rivals = questions.filter(({ type }) => types.includes(type)).slice(0, MOST_OF_A_KIND);
    const candidates = rivals[0] ? valuesOfType(prompt, rivals[0].type) : [];
    // Any sentence may hold a number, so "repo" is no cue for `repo_rating` beside `repo_path`.
    const cuesIn = (question: Question): Span[] =>
      cuesOf(question, types.includes('number') ? all : rivals).flatMap((cue) => prompt.find(cue));
    const pairs = rivals
      .flatMap((question) => {
        // A question that is only called `email` is the one meant, where the prompt speaks of no other.
        const isPlain = cuesOf(question, rivals).length === 0 && rivals.every((rival) => cuesIn(rival).length === 0);
        const cues = cuesIn(question);
        return candidates.map((candidate) => ({
          question,
          candidate,
          gap:
            isPlain && !types.includes('number') && !isSomebodys(prompt, candidate)
              ? 0
              : gapOf(prompt, question, cues, candidate, candidates),
        }));
      })
      .filter(
        ({ question, candidate }) =>
          readAnswer({ ...question, options: undefined }, candidate.value).fault === undefined,
      )
      .sort((left, right) => left.gap - right.gap || 0);

    const answered = new Set<Question>();
    const isOpen = ({ question, candidate }: (typeof pairs)[number]): boolean =>
      !answered.has(question) && prompt.isFree(candidate);
    for (const pair of pairs) {
      const { question, candidate, gap } = pair;
      const contenders = pairs.filter(
        (other) => other.gap === gap && (other.question === question || other.candidate === candidate) && isOpen(other),
      );
      // A number with no cue is nobody's.
      const isLoose = gap === Infinity && types.includes('number');
      // An address is mostly that of the person in question, and not where an optional mail should go.
      const isSubject =
        gap === Infinity && question.type === 'email' && !question.required && !/ to $/.test(prompt.before(candidate));
      if (!isOpen(pair) || contenders.length > 1 || isLoose || isSubject) continue;
      answered.add(question);
      yield [question, prompt.use(candidate).value];
    }

    const [from, to, ...more] = candidates.filter((each) => prompt.isFree(each));
    const [first, second] = rivals.filter((question) => !answered.has(question));
    const link = from && to && more.length === 0 ? prompt.text.slice(from.end, to.start).trim() : '';
    const isRange = from && to && (/^[-–—]$/.test(link) || (link === 'and' && /between $/i.test(prompt.before(from))));
    if (isRange && first?.type === 'date' && second && rivals.length === 2)
      yield* [
        [first, prompt.use(from).value],
        [second, prompt.use(to).value],
      ] as [Question, Json][];
  }
}

function isSomebodys(prompt: PromptText, value: Span): boolean {
  return isWritersOwn(prompt, value) || /\b(?:by|cc|from|to|under|ask|contact) $/i.test(prompt.before(value));
}

/** "3 more" and "up by 2" are a change, and "$40 each" is no total. */
function isRelative(prompt: PromptText, amount: Amount): boolean {
  if (!Number.isFinite(Number(amount.value))) return false;
  const after = prompt.after(amount);
  if (amount.isMoney) return /^(?: \w+)? (?:each|apiece|a piece|per)\b/i.test(after);
  return /^ (?:more|extra|fewer|additional)\b/i.test(after) || /\b(?:by|add|another) $/i.test(prompt.before(amount));
}

/** How many words stand between the value and the question's nearest cue. */
function gapOf(
  prompt: PromptText,
  question: Question,
  cues: readonly Span[],
  value: Amount,
  all: readonly Amount[],
): number {
  const isNumber = question.type === 'number' || question.type === 'rating';
  const isForMoney = MONEY_WORDS.test(`${question.id} ${question.prompt}`);
  // A question that names its unit takes no other: 2 TB is not 2 for `size_gb`.
  const units = wordsOf([question.id, question.prompt, ...(question.extract?.cues ?? [])].join(' ').toLowerCase()).map(
    exactTermOf,
  );
  if ((value.isMoney && !isForMoney) || (value.unit && !units.includes(exactTermOf(value.unit)))) return Infinity;
  const { max } = boundsOf({ ...question, options: undefined });
  if (question.type === 'rating' && new RegExp(`^(?:/| out of )${max}\\b`).test(prompt.after(value))) return 0;
  const isAmount = value.isMoney === true || /k$/i.test(prompt.text.slice(value.start, value.end));
  const gaps = cues.map((span) => {
    const isBefore = span.end <= value.start;
    const [from, to] = isBefore ? [span.end, value.start] : [value.end, span.start];
    if (to - from > 60) return Infinity;
    const between = prompt.text.slice(from, to);
    const gap = wordsOf(without(between, [PATH])).length;
    const isCut = /[;!?]|\.\s/.test(between) || all.some(({ start }) => start >= from && start < to);
    // "Start the Ten Years campaign on 3 May 2027" is said from afar.
    if (!isCut && isBefore && gap > MOST_WORDS_BETWEEN && question.type === 'date' && between.endsWith(' on '))
      return gap;
    // In "replicas=3 memory=2" the cue is the label of the next value.
    if (!isBefore && /^ ?[=:]/.test(prompt.after(span))) return Infinity;
    if (isCut || gap > (isBefore && !isNumber ? MOST_WORDS_BETWEEN : 2) || (!isBefore && between.includes(',')))
      return Infinity;
    if (isBefore && /^ ?[=:] ?$/.test(between)) return 0;
    // A unit follows its number; any other cue usually comes first.
    return gap + (isBefore === isNumber ? 0.5 : 0) + (between.includes(',') ? 2 : 0);
  });
  return Math.min(...gaps, isAmount && isForMoney ? 1 : Infinity);
}
