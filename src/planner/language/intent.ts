import { ACTION_WORDS, isCommon, plainWordsOf, termOf } from './terms.js';
import { withoutValues } from './values.js';
import { EMPTY_WORDS } from './vocabulary.js';
import { withoutCourtesy } from './wish.js';

export const CREATE = termOf('create');
/** Other ways to say "create", where what follows is a capsule's own subject: "write the release note". */
export const MAKING = new Set(['write', 'send', 'book', 'deploy', 'remind'].map(termOf));
const [REMOVE, FIX] = [termOf('remove'), termOf('fix')];

const GREETING = /^(?:\W{0,10}(?:hi|hey|hello|team|all|folks|there|quick question|question|so|ok|okay)\b){0,4}\W*/i;
const QUESTION =
  /^(?:what|whats|why|how|who|whose|when|where|which|is|are|was|were|does|did|do (?:we|i|you)|has|have (?:we|you)|should)\b/i;
const POLITE_QUESTION = /^(?:is it possible|how about|are you able|do you mind)/i;
const QUESTION_AT_END = /[,;] (?:who|why|what|how|when|where) [^,;]*\?\s*$/i;
const INDIRECT_QUESTION =
  /^(?:(?:can|could|would) (?:you|someone|anyone) )?(?:please )?(?:(?:tell|remind) (?:me|us)|let (?:me|us) know|(?:i(?:'m| am| was)? )?wonder|(?:i(?:'d like| want| need) to|(?:does )?anyone) know|(?:give|get) (?:me|us) an? (?:report|summary|overview|list|update)\b)/i;
const FORBIDDING = /^(?:please )?(?:do not|don'?t|never|no need to)\b/i;
const TROUBLE =
  /\b(?:(?:is|are|was|seems?|looks?) (?:\w+ )?(?:down|slow|broken|failing|wrong|stuck)|(?:does|do|did|is|wo|ca)n['’]?t (?:work|load|start|connect|log)\w*|not working)\b/i;
const WISH = /\b(?:please|pls|need|needs|want|can|could|would|let['’]?s|get)\b/i;
/** Thanks, praise, or how something went. */
const REMARK =
  /^(?:thanks?|thx|cheers|nice|great|good (?:job|work)|well done|i (?:like|love|hate))\b|^(?:the|that|this|our|my|your) [^,;.]{1,60} (?:was|were|went|looks|looked|got) /i;
/** Only a verb opens a sentence before one of these, whether or not it is a known one. */
const ORDER = /^(\p{L}+) (?:the|my|our|this|that|these|those|it|them|him)\b/iu;

/** False for a question about something, for a remark on it, and for being told not to. */
export function isRequest(prompt: string): boolean {
  const sentences = withoutValues(prompt)
    .split(/(?<=[.?!])\s+/)
    .map((sentence) => sentence.replace(GREETING, ''));
  const [first = '', last = ''] = [sentences[0], sentences.at(-1)];
  const isAsking = (sentence: string): boolean => QUESTION.test(sentence) && !POLITE_QUESTION.test(sentence);
  if (FORBIDDING.test(first) || INDIRECT_QUESTION.test(first) || QUESTION_AT_END.test(prompt.slice(-200))) return false;
  const hasOrder = sentences
    .flatMap((sentence) => sentence.split(/[,;] /))
    .some((clause) => actionOf(clause, (word) => word));
  if (REMARK.test(first) && !WISH.test(prompt) && !hasOrder) return false;
  return !isAsking(first) && !isAsking(last);
}

/**
 * What the prompt wants done, where that is plain: the action that it opens with, a removal that a later clause asks
 * for, or a repair if it only reports trouble. Elsewhere in a sentence, an action's word may be anything.
 */
export function actionOf(prompt: string, correct: (word: string) => string): string | undefined {
  const text = withoutValues(prompt).replace(GREETING, '');
  const [opening, ...later] = text
    .split(/[,;.!?]\s/, 20)
    .map((clause) => correct(plainWordsOf(clause).find((word) => !EMPTY_WORDS.has(word)) ?? ''))
    .map((word) => (ACTION_WORDS.has(word) ? termOf(word) : undefined));
  if (opening) return opening;
  const verb = correct(ORDER.exec(withoutCourtesy(text))?.[1]?.toLowerCase() ?? '');
  if (verb && !isCommon(verb)) return termOf(verb);
  if (later.includes(REMOVE) && /\b(?:it|them)\W*$/.test(text.slice(-20))) return REMOVE;
  return TROUBLE.test(text) && !WISH.test(text) && later.every((action) => !action) ? FIX : undefined;
}
