import type { Question } from '../../domain/capsule/schema.js';
import { isMeaningful, termOf, wordsOf } from '../language/terms.js';
import { PARAPHRASES } from '../language/paraphrases.js';
import { expectedBy } from './expected.js';
import type { PromptText, Span } from './prompt-text.js';

/** These say what kind of value it is, and not which. */
const KIND_WORDS = new Set(
  'name id email mail address url date number count text type enable enabled include use is'.split(' '),
);

const INTRODUCING = /^(?:['’]s)?(?: e-?mail)?(?: is| will be|:)?(?: \p{Lu}\p{L}+){0,3},? [(<"“]?$/u;

/** The words by which a thing is known in its capsule. */
export function namesOf(...labels: (string | undefined)[]): string[] {
  const words = labels.flatMap((label) => wordsOf((label ?? '').toLowerCase()));
  return [...new Set(words.filter((word) => isMeaningful(word) && !KIND_WORDS.has(word)))];
}

/** The author's cues, then the words of the question's own id and title that no rival has. */
export function cuesOf(question: Question, rivals: readonly Question[]): string[] {
  const others = new Set(
    rivals.filter((rival) => rival !== question).flatMap(({ id, title }) => namesOf(id, title).map(termOf)),
  );
  return withParaphrases([
    ...(question.extract?.cues ?? []),
    ...namesOf(question.id, question.title).filter((word) => !others.has(termOf(word))),
  ]);
}

export function withParaphrases(phrases: readonly string[]): string[] {
  return [...new Set([...phrases, ...phrases.flatMap((phrase) => PARAPHRASES.get(phrase.toLowerCase()) ?? [])])];
}

/** Whether it follows the cue of another question of its kind, as the name and the address do in "her manager is Karl, k@example.com". */
export function isAnothers(prompt: PromptText, span: Span, question: Question, all: readonly Question[]): boolean {
  const isPhrase = expectedBy(question) === 'phrase';
  if (!isPhrase && question.type !== 'email' && expectedBy(question) !== 'person') return false;
  return all
    .filter((other) => other !== question && (isPhrase ? expectedBy(other) === 'phrase' : other.type === 'email'))
    .flatMap((other) => cuesOf(other, all).flatMap((cue) => prompt.find(cue)))
    .some(({ end }) => end <= span.start && INTRODUCING.test(prompt.text.slice(end, span.start)));
}

export function isWritersOwn(prompt: PromptText, span: Span): boolean {
  return (
    /\b(?:i['’]?m|i am|me at|me on|my e-?mail is|from:) $/i.test(prompt.before(span)) &&
    /^\S+@/.test(prompt.text.slice(span.start, span.end))
  );
}
