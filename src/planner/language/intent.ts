import { ACTION_WORDS, plainWordsOf, termOf } from './terms.js';
import { withoutValues } from './values.js';
import { EMPTY_WORDS } from './vocabulary.js';

export const CREATE = termOf('create');

const GREETING = /^(?:\W{0,10}(?:hi|hey|hello|team|all|folks|there|quick question|question|so|ok|okay)\b){0,4}\W*/i;
const QUESTION =
  /^(?:what|whats|why|how|who|whose|when|where|which|is|are|was|were|does|did|do (?:we|i|you)|has|have (?:we|you)|should)\b/i;
const POLITE_QUESTION = /^(?:is it possible|how about|are you able|do you mind)/i;
const FORBIDDING = /^(?:please )?(?:do not|don'?t|never|no need to)\b/i;

const ASKING_LAST = /[,;] (?:who|why|what|how|when|where) [^,;]*\?\s*$/i;

/** False for a question about something, and for being told not to. */
export function isRequest(prompt: string): boolean {
  const sentences = withoutValues(prompt)
    .split(/(?<=[.?!])\s+/)
    .map((sentence) => sentence.replace(GREETING, ''));
  const isAsking = (sentence: string): boolean => QUESTION.test(sentence) && !POLITE_QUESTION.test(sentence);
  if (ASKING_LAST.test(prompt.slice(-200))) return false;
  return !FORBIDDING.test(sentences[0] ?? '') && !isAsking(sentences[0] ?? '') && !isAsking(sentences.at(-1) ?? '');
}

/** The action that the prompt opens with, if it opens with one. Further on, such a word may be anything. */
export function actionOf(prompt: string, correct: (word: string) => string): string | undefined {
  const [first] = plainWordsOf(withoutValues(prompt).replace(GREETING, '')).filter((word) => !EMPTY_WORDS.has(word));
  const word = correct(first ?? '');
  return ACTION_WORDS.has(word) ? termOf(word) : undefined;
}
