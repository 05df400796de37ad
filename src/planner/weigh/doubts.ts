import type { Question } from '../../domain/capsule/schema.js';
import { textOf } from '../../domain/json.js';
import { expectedBy } from '../extract/expected.js';
import { isRoute } from '../extract/extract-answers.js';
import { isPartOfList } from '../extract/name-endings.js';
import { hasCircumstance, isVague, mayGoOn } from '../extract/phrase-endings.js';
import type { PromptText } from '../extract/prompt-text.js';
import type { Candidate } from './candidates.js';
import type { Token } from './tokens.js';

const OPENS = /^[\s"'`“„‘«([<=:,;|]?$/;
const CLOSES = /^(?:['’]s\b|[,;|]|["'`“”’»)\]>.:!?]*(?:\s|$))/;

/** It begins or ends in the middle of something, as "c" does in "c++". */
export function isPiece(
  { place: [first, last] = [-1, -1] }: Candidate,
  prompt: PromptText,
  tokens: readonly Token[],
): boolean {
  const [opening, closing] = [tokens[first], tokens[last]];
  if (!opening || !closing) return false;
  return !OPENS.test(prompt.before(opening, 1)) || !CLOSES.test(prompt.after(closing, 4));
}

/** What no weight makes an answer: one whose end is uncertain, a word of the capsule, one of two like things, or a route of an API. */
export function isInDoubt(
  question: Question,
  items: readonly Candidate[],
  prompt: PromptText,
  tokens: readonly Token[],
): boolean {
  const said = items.flatMap(({ value, place: [first, last] = [-1, -1] }) => {
    const [opening, closing] = [tokens[first], tokens[last]];
    return opening && closing ? { value: textOf(value), start: opening.start, end: closing.end, first, last } : [];
  });
  const [only] = said;
  if (question.type === 'list') return isPartOfList(prompt, said);
  if (!only || !['text', 'select'].includes(question.type)) return false;
  const isTwin = (step: number): boolean =>
    /^(?:and|or)$/.test(tokens[only.first + step]?.word ?? '') &&
    tokens[only.first + 2 * step]?.shape === tokens[only.first]?.shape;
  if (only.first === only.last && (isTwin(1) || isTwin(-1))) return true;
  const isPhrase = expectedBy(question) === 'phrase';
  return (
    question.type === 'text' &&
    (isVague(prompt, only.value) ||
      mayGoOn(prompt, only) ||
      isRoute(prompt, only) ||
      (isPhrase && hasCircumstance(prompt, only)))
  );
}
