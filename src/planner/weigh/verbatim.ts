import type { Question } from '../../domain/capsule/schema.js';
import type { Json } from '../../domain/json.js';
import { restAfter } from '../extract/extract-answers.js';
import type { PromptText } from '../extract/prompt-text.js';
import { wordsOf } from '../language/terms.js';

const TO_THE_READER = /^(?:i|me|my|you|please|pls|thanks?|thx|ta|cheers|regards|merge|commit|repo|repository)$/;
const MARK_AT_AN_END = /^[^\p{L}\p{N}]|[^\p{L}\p{N}?!]$/u;

/** The writer has set it apart, and it may hold anything: pasted lines, or a quotation such as "Acme Inc.". */
export function isVerbatim({ extract }: Question, found: Json | undefined, prompt: PromptText): boolean {
  if (typeof found !== 'string') return false;
  if (extract?.after && restAfter(extract.after, prompt.text) === found) return !endsInARemark(found);
  return MARK_AT_AN_END.test(found) && prompt.quotations.some(({ value }) => value === found);
}

/** Such as "Merge it when I have confirmed", which may be no part of what was pasted. */
function endsInARemark(pasted: string): boolean {
  const [, ...below] = pasted.split('\n');
  const prose = below.slice(-2).filter((line) => /^\(?\p{L}/u.test(line));
  return wordsOf(prose.join(' ').toLowerCase()).some((word) => TO_THE_READER.test(word));
}
