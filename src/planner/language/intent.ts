import { ACTION_WORDS, plainWordsOf, termOf } from './terms.js';
import { withoutValues } from './values.js';
import { EMPTY_WORDS } from './vocabulary.js';

export const CREATE = termOf('create');

const GREETING =
  /^(?:\W{0,10}(?:hi|hey|hello|team|all|folks|there|quick question|question|so|ok|okay|(?:for|before|ahead of) [^,.:]{1,40}(?=[,:]))\b){0,4}\W*/i;
const QUESTION =
  /^(?:what|whats|why|how|who|whose|when|where|which|is|are|was|were|does|did|do (?:we|i|you)|has|have (?:we|you)|should)\b/i;
const POLITE_QUESTION = /^(?:is it possible|how about|are you able|do you mind)/i;
const QUESTION_AT_END = /[,;] (?:any idea )?(?:who|why|what|which|how|when|where)\b[^,;]*\?\s*$/i;
const INDIRECT_QUESTION =
  /^(?:(?:can|could|would) (?:you|someone|anyone) )?(?:please )?(?:explain|(?:tell|remind) (?:me|us)|let (?:me|us) know|(?:i(?:'m| am| was)? )?wonder|(?:i(?:'d like| want| need) to|(?:does )?anyone) know|(?:give|get) (?:me|us) an? (?:report|summary|overview|list|update)\b)/i;
const FORBIDDING = /^(?:please )?(?:do not|don'?t|never|no need to|remind (?:me|us) to)\b/i;
/** What is forbidden is not the point of "no need to rescan, just list them". */
const INSTEAD = /^(?:do not|don'?t|no need to)\b[^,;.]{0,80}[,;.] (?:i |we )?(?:just|only) /i;
const TROUBLE =
  /\b(?:(?:is|are|was|seems?|looks?) (?:\w+ )?(?:down|slow|broken|failing|wrong|stuck)|(?:does|do|did|is|wo|ca)n['’]?t (?:work|load|start|connect|log)\w*|not working)\b/i;
const WISH = /\b(?:please|pls|need|needs|want|can|could|would|let['’]?s|get|go ahead)\b/i;
const PLAIN_WISH = /^(?:please (?!let|tell|adv|send|expl|point|show)|(?:i |we )?need (?:it|one|an?|this)\b)/i;
/** Thanks, praise, or how something went. */
const REMARK =
  /^(?:thanks?|thx|cheers|nice|great|good (?:job|work)|well done|i (?:like|love|hate))\b|^(?:the|that|this|our|my|your) [^,;.]{1,60} (?:was|were|went|looks|looked|got) |^\w+ (?:shows|suggests|says|proves) that\b/i;
/** It asks what something is, or who did it, and not what a capsule could find out. */
const ABOUT =
  /^(?:what(?: is|['’]?s| are) (?:an? |the (?:difference|point|purpose))|what is (?!the |our |my |still |left|open|wrong|recurring)\w+(?: \w+)?\W*$|what does .{1,40} (?:mean|do|cost)\b|how (?:does|do) .{1,40} work|how (?:do|can|should) (?:i|we|you)|how long|who|when|explain(?! (?:the|our|my|why|which) )|(?:tell me|teach me) (?:about|how))/i;
/** Only a verb opens a clause before one of these, whether or not it is a known one. */
const ORDER = /^(?!is|are|was|has|have|do|did|what|how|why|which|thank)\p{L}+ (?:an?|it|them|him|her)\b/iu;
const REMOVING = /[,;.] (?:so |please )*(?:get rid of|delete|remove|take|shut|kill|cancel) (?:it|them)(?: down)?\W*$/i;

/** `question`: a capsule may answer it. `other`: a remark, a complaint, a question about a thing, or being told not to. */
export type Mood = 'request' | 'question' | 'other';

export function moodOf(prompt: string): Mood {
  const text = withoutValues(prompt).replace(INSTEAD, '');
  const sentences = text.split(/(?<=[.?!])\s+/).map((sentence) => sentence.replace(GREETING, ''));
  const [first = '', last = ''] = [sentences[0], sentences.at(-1)];
  const isAsking = (sentence: string): boolean => QUESTION.test(sentence) && !POLITE_QUESTION.test(sentence);
  const hasWish = WISH.test(text) || sentences.flatMap((sentence) => sentence.split(/[,;:] /)).some(opensWithAction);
  // A question that a plain wish follows only leads up to it.
  if (isAsking(first) && sentences.slice(1).some((sentence) => PLAIN_WISH.test(sentence))) return 'request';
  if (FORBIDDING.test(first) || ABOUT.test(first) || REMOVING.test(text.slice(-60))) return 'other';
  if (!hasWish && (REMARK.test(first) || TROUBLE.test(text))) return 'other';
  if (isAsking(first) || INDIRECT_QUESTION.test(first)) return 'question';
  // After an order, a question is part of it.
  return (isAsking(last) || QUESTION_AT_END.test(prompt.slice(-200))) && !opensWithAction(first)
    ? 'question'
    : 'request';
}

function opensWithAction(clause: string): boolean {
  return (
    ORDER.test(clause) ||
    ACTION_WORDS.has(plainWordsOf(clause).find((word) => !EMPTY_WORDS.has(word) && word !== 'new') ?? '')
  );
}
