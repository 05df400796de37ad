import type { Question } from '../../domain/capsule/schema.js';
import { isMeaningful, termOf, wordsOf } from '../language/terms.js';

/** These say what kind of value it is, and not which. */
const KIND_WORDS = new Set(
  'name id email mail address url date number count type enable enabled include use is'.split(' '),
);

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
  return [
    ...(question.extract?.cues ?? []),
    ...namesOf(question.id, question.title).filter((word) => !others.has(termOf(word))),
  ];
}
