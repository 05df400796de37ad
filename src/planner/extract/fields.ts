import type { Question } from '../../domain/capsule/schema.js';
import type { Json } from '../../domain/json.js';
import { EMAIL } from '../language/values.js';
import { cuesOf } from './cues.js';
import { expectedBy, isFormless } from './expected.js';
import { mentions, type Mention, type PromptText, type Span } from './prompt-text.js';

const LABEL_OPENS = /(?:^|\n)[-* ]{0,4}(?:\p{L}+ ){0,2}$/u;
const LABEL_ENDS = /^(?: (?:name|text|label))? ?[:=] */i;
/** A further field, a further sentence or a remark in brackets ends the value. */
const VALUE = /^[^\n]*?(?=\s*(?:\n|$)|\.(?:\s|$)|[;|]| \(| \/ |, [\p{L} ]{2,20}: )/u;
const ITEM = /(?<=^|, ?| and | & )(?!and |\s)(?:"[^"]+"|.+?)(?=,| and | & |$)/g;
const NOTHING = /^(?:none|no|n\/a|tb[adc]|-|\?+)$/i;
const BETWEEN_ADDRESSES = /^(?:,? and |, ?| & )$/;

/** The lines of a pasted form, such as "Teams: design, web", and the addresses that follow a list's cue. */
export function* labelledFields(
  prompt: PromptText,
  questions: readonly Question[],
  all: readonly Question[],
): Generator<[Question, Json]> {
  for (const question of questions.filter(isFormless)) {
    const cues = cuesOf(question, all).flatMap((cue) => prompt.find(cue));
    const items = cues
      .flatMap((cue) => [fieldAt(prompt, cue, question), addressesAfter(prompt, cue, question)])
      .find((each) => each.length > 0 && each.every((item) => prompt.isFree(item)));
    const values = items?.map((item) => prompt.use(item).value);
    if (values) yield [question, question.type === 'list' ? values : (values[0] ?? null)];
  }
}

function fieldAt(prompt: PromptText, label: Span, question: Question): Mention[] {
  const link = LABEL_ENDS.exec(prompt.after(label))?.[0];
  if (!link || !prompt.text.trim().includes('\n') || !LABEL_OPENS.test(prompt.before(label))) return [];
  const start = label.end + link.length;
  const value = VALUE.exec(prompt.text.slice(start, start + 300))?.[0] ?? '';
  // In "New hire: Ana Li, starts on Monday" more follows the name.
  const isRunOn = question.type !== 'list' && expectedBy(question) !== 'phrase' && /,|@/.test(value);
  if (value === '' || NOTHING.test(value) || isRunOn) return [];
  return mentions(value, question.type === 'list' ? ITEM : /.+/g).map((item) => ({
    value: item.value.replace(/^["“](.*)["”]$/, '$1'),
    start: start + item.start,
    end: start + item.end,
  }));
}

function addressesAfter(prompt: PromptText, cue: Span, question: Question): Mention[] {
  if (question.type !== 'list' || expectedBy(question) !== 'person' || prompt.isNegated(cue)) return [];
  const following = mentions(prompt.text, EMAIL).filter(({ start }) => start > cue.end);
  const end = following.findIndex(({ start }, at) => {
    const gap = prompt.text.slice(following[at - 1]?.end ?? cue.end, start);
    return !(at === 0 ? /^(?::| are)? $/ : BETWEEN_ADDRESSES).test(gap);
  });
  return following.slice(0, end < 0 ? undefined : end);
}
