// All that could answer a question. Most of it is wrong, and the weights tell which.
import type { Question } from '../../domain/capsule/schema.js';
import { optionsOf, readAnswer } from '../../domain/intake/read-answer.js';
import { textOf, type Json } from '../../domain/json.js';
import { optionsIn } from '../extract/choices.js';
import { cuesOf } from '../extract/cues.js';
import { expectedBy, isText } from '../extract/expected.js';
import type { PromptText, Span } from '../extract/prompt-text.js';
import { phrasesFor } from '../extract/switches.js';
import { valuesOfType } from '../extract/typed-values.js';
import { indexesOf, NEW_LINE, QUOTE, type Token } from './tokens.js';

export interface Candidate {
  /** Of a list, one item. */
  value: Json;
  /** Its first and last token. An option has none where it is only implied. */
  place?: readonly [number, number];
}

const MOST_TOKENS = { identifier: 1, host: 1, person: 5, name: 8, phrase: 14, clause: 30, sentences: 70 };
const NO_FIRST_WORD = /^(?:and|or|of|with|please|but|so)$/;
const NO_LAST_WORD = /^(?:an?|the|and|or|of|with|our|is|are|please)$/;

/** `found` is what the rules took, which is always among them. */
export function candidatesFor(
  question: Question,
  prompt: PromptText,
  tokens: readonly Token[],
  found: readonly Json[],
): Candidate[] {
  const at = (span: Span | undefined, value: Json): Candidate => {
    const indexes = span ? indexesOf(span, tokens) : [];
    return indexes.length > 0 ? { value, place: [Math.min(...indexes), Math.max(...indexes)] } : { value };
  };
  const typed = valuesOfType(prompt, question.type).flatMap((mention) => {
    const reading = readAnswer({ ...question, options: undefined }, mention.value);
    return reading.fault === undefined ? at(mention, reading.value) : [];
  });
  const chosen = choicesOf(question, prompt).map(({ span, value }) => at(span, value));
  const candidates = isText(question) ? stretchesOf(question, prompt.text, tokens) : [...typed, ...chosen];
  const others = found.filter((value) => !candidates.some((candidate) => candidate.value === value));
  return [...candidates, ...others.map((value) => at(spanOf(value, prompt, tokens), value))];
}

/** A text of one sentence has no full stop, so that it is one candidate and not two. */
export function withoutLoneStop(text: string): string {
  return /[.?!]\s|\n/.test(text) ? text : text.replace(/(?<!\.)\.$/, '');
}

/** Where a text first stands, if possible as whole tokens. */
export function spanOf(value: Json, { text }: PromptText, tokens: readonly Token[]): Span | undefined {
  if (typeof value !== 'string' || !text.includes(value)) return undefined;
  const isWholeAt = (start: number): boolean =>
    text.startsWith(value, start) && tokens.some(({ end }) => end === start + value.length);
  const start = tokens.find((token) => isWholeAt(token.start))?.start ?? text.indexOf(value);
  return { start, end: start + value.length };
}

/** Where an option or the subject of a yes-or-no question is named, and each value once more as only implied. */
function choicesOf(question: Question, prompt: PromptText): { value: Json; span?: Span }[] {
  const { type, options } = question;
  const named =
    type === 'boolean'
      ? [...cuesOf(question, [question]), ...phrasesFor(question)]
          .flatMap((name) => prompt.find(name))
          .flatMap((span) => [true, false].map((value) => ({ value, span })))
      : optionsIn(prompt, question, [question]).map((span) => ({ value: span.value, span }));
  const values = type === 'boolean' ? [true, false] : Array.isArray(options) ? options : [];
  const distinct = new Map(named.map((each) => [`${each.span.start} ${textOf(each.value)}`, each]));
  return [...optionsOf({ options: values }), ...distinct.values()];
}

/** Every few words in a row, and longer stretches from one mark to another. Several lines are taken to their end or not at all. */
function stretchesOf(question: Question, text: string, tokens: readonly Token[]): Candidate[] {
  const isLong = question.type === 'long_text';
  const most = MOST_TOKENS[isLong ? 'phrase' : expectedBy(question)];
  const stretches: Candidate[] = [];
  for (const [first, opening] of tokens.entries()) {
    const before = tokens[first - 1];
    const opensALine = isLong && (!before || before.shape === NEW_LINE);
    if ((opening.isMark && !opensALine) || NO_FIRST_WORD.test(opening.text)) continue;
    const opensAClause = !before || before.isMark || /^(?:because|that)$/.test(before.word);
    const mostOfAClause = isLong ? MOST_TOKENS.sentences : most > 1 || before?.shape === QUOTE ? MOST_TOKENS.clause : 0;
    for (const [length, closing] of tokens.slice(first).entries()) {
      if (closing.shape === NEW_LINE && isLong && opensAClause)
        stretches.push({ value: text.slice(opening.start).trimEnd(), place: [first, tokens.length - 1] });
      if (closing.shape === NEW_LINE || (closing.shape === QUOTE && !isLong)) break;
      const after = tokens[first + length + 1];
      const endsALine = !after || after.shape === NEW_LINE;
      const isEnd = closing.isMark
        ? /^[?!]$/.test(closing.shape) || (opensALine && endsALine)
        : !NO_LAST_WORD.test(closing.text);
      const isClause = opensAClause && (!after || after.isMark || closing.isMark);
      if (!isEnd || length >= Math.max(most, isClause ? mostOfAClause : 0)) continue;
      const value = text.slice(opening.start, isLong && after?.shape === '.' ? after.end : closing.end);
      stretches.push({ value: isLong ? withoutLoneStop(value) : value, place: [first, first + length] });
    }
  }
  return stretches;
}
