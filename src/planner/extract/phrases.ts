import type { Question } from '../../domain/capsule/schema.js';
import type { Json } from '../../domain/json.js';
import { isMeaningful, wordsOf } from '../language/terms.js';
import { CONTAINERS, PEOPLE, VERBS } from '../language/vocabulary.js';
import { cuesOf } from './cues.js';
import { hasCircumstance, isVague, mayGoOn } from './phrase-endings.js';
import { expectedBy, isFormless } from './expected.js';
import { numbersIn } from './numbers.js';
import { mentions, type Mention, type PromptText, type Span } from './prompt-text.js';

const LINK = /^(?: (?:text|label|button))?(?: ?[:=]| (?:label+ed|is|are|of|should be|will be)(?: to)?:?)? +/i;
/** Its value is a verb's phrase, as in "with the goal to double sales". */
const PURPOSE = /^(?:goal|objective|aim|purpose) to /i;
const LEADING = /^(?:(?:an?|the|some|our|us|me|more|another|extra|additional|(?<=\b(?:an?|some) )new) +)*/i;
const ARTICLE = /^(?:(?:an?|the|our) +)?/i;
/** In "parents in Scotland and Wales", nobody can tell whether the phrase goes on. */
const MAYBE_MORE = /^ and ([\p{L}\p{N}]+)/u;
/** "Teams" is only half of "teams with over 50 staff". */
const NARROWING =
  /^ (?:(?:that|which) (?:have|are|use)|with (?:more|over|under|fewer|less|kids|children|young|small)|using)\b/;
const CLAUSE = /^[^\n]*?(?=[,;:!?.](?:\s|$)|\n|$| [-–—(]|["“])/u;
/** The sentence turns to something else. */
const TURNING =
  / (?:and|but|so|with|without|please|pls|asap|via|using|starting|called|named|that|which|in time|ahead of|sev ?\d)\b/i;
/** A deadline is another answer. */
const DATED = /\b\d{4}\b.{0,6}$/;
const AFTER_A_THING =
  / (?:(?:for|from|by|to|on|before|now|through|across|between)\b|(?:bought|\p{Ll}{2,}[^e\s]ed)(?=$| (?:by|for|from|to|before|on|at|in)\b)|(?:at|in) (?=[\d$€£])|\p{L}{3,}ing (?=an?\b|the\b|\W|\d))/iu;
const CLAUSES = /(?<=^|[.,;:!?]\s|\n|\s[-–—]\s)\p{L}[^\n]{0,200}?(?=[.,;:!?]+(?:\s|$)|\n|\s[-–—]\s|$)/gu;
const FAILING =
  /\b(?:down|offline|slow\w*|stuck|broken|delayed|fail\w*|crash\w*|errors|unreachable|timing out|not (?:being )?\w+(?:ing|ed))\b/i;
const COUNTING = /^(?:quantity|qty|count|amount)$/;
const MOST_WORDS = 10;

/** Answers in the writer's own words, such as a goal or a thing to buy. They run from a cue to where the sentence turns. */
export function* cuedPhrases(
  prompt: PromptText,
  questions: readonly Question[],
  all: readonly Question[],
): Generator<[Question, Json]> {
  const hasQuotation = prompt.quotations.some((quotation) => prompt.isFree(quotation));
  for (const question of questions.filter((each) => isFormless(each) && expectedBy(each) === 'phrase')) {
    if (question.type === 'list' || (question.extract?.quoted && hasQuotation)) continue;
    const count = all.find((each) => each.type === 'number' && COUNTING.test(each.id) && sharesCue(each, question));
    const counted = count && countedIn(prompt);
    const cues = cuesOf(question, all).flatMap((cue) => prompt.find(cue));
    // In "the target audience is", the first cue leads only to the second.
    const last = cues.filter(({ end }) => !cues.some(({ start }) => start === end + 1));
    const phrase =
      counted?.thing ??
      last.map((cue) => phraseAfter(prompt, cue, count !== undefined)).find((each) => each) ??
      (/ for\?$/.test(question.prompt ?? '') ? peopleIn(prompt) : undefined) ??
      (question === all[0] ? afterHeading(prompt, count !== undefined) : undefined) ??
      (/\b(?:wrong|problem|symptoms?)\b/.test(question.prompt ?? '') ? troubleIn(prompt) : undefined);
    if (count && counted) yield [count, prompt.use(counted.amount).value];
    if (phrase) yield [question, prompt.use(phrase).value];
  }
}

/** "Incident: logins fail" answers the capsule's first question. */
function afterHeading(prompt: PromptText, isThing: boolean): Mention | undefined {
  const [heading, word = ''] = /^[^.:\n]{0,60}?(\p{L}+)[ -]?\d?: (?![\p{L} ]{2,20}:)/u.exec(prompt.text) ?? [];
  return heading && prompt.isOwn(word) ? phraseAt(prompt, heading.length, { isThing }) : undefined;
}

/** The only clause that says what is wrong, and nothing of the job: "Pagers are down. Open an incident." */
function troubleIn(prompt: PromptText): Mention | undefined {
  const [only, other] = mentions(prompt.text, CLAUSES).filter(({ value }) => FAILING.test(value));
  if (
    !only ||
    other ||
    wordsOf(only.value.toLowerCase().replace(/\d/g, '')).some((word) => isMeaningful(word) && prompt.isOwn(word))
  )
    return undefined;
  const phrase = /^(?:we|i|it|they|hi|hey|help)\b/i.test(only.value)
    ? undefined
    : phraseAt(prompt, only.start, { isAnnounced: true });
  return phrase?.end === only.end && phrase.value.includes(' ') ? phrase : undefined;
}

/** "For students" says whom it is for, and "for the summer" does not. */
function peopleIn(prompt: PromptText): Mention | undefined {
  return prompt
    .find('for')
    .flatMap(({ end }) => phraseAt(prompt, end + 1, { isThing: true, isAnnounced: true }) ?? [])
    .find(({ value }) => PEOPLE.has(/(\S+?)(?: (?:in|at|who) .*)?$/.exec(value.toLowerCase())?.[1] ?? ''));
}

function sharesCue(one: Question, other: Question): boolean {
  return one.extract?.cues?.some((cue) => other.extract?.cues?.includes(cue)) ?? false;
}

/** "30 Figma licences" says how many, and of what. Several such things are no one answer. */
function countedIn(prompt: PromptText): { amount: Mention; thing: Mention } | undefined {
  const [only, other] = numbersIn(prompt).flatMap((amount) => {
    const link = /^ ?x? +/.exec(prompt.after(amount))?.[0];
    // In "a plan for 12 designers" they are not what is wanted.
    const served = /\bfor (?:our |the )?$/.exec(prompt.before(amount))?.[0];
    const isWanted = !served || followsTheJob(prompt, { ...amount, start: amount.start - served.length });
    const isCount = link && !amount.isMoney && !amount.unit && isWanted;
    const thing = isCount ? phraseAt(prompt, amount.end + link.length, { isThing: true }) : undefined;
    return thing && prompt.isFree(amount) ? [{ amount, thing }] : [];
  });
  return other ? undefined : only;
}

function phraseAfter(prompt: PromptText, cue: Span, isCounted: boolean): Mention | undefined {
  const link = PURPOSE.test(prompt.text.slice(cue.start, cue.end + 4)) ? ' to ' : LINK.exec(prompt.after(cue))?.[0];
  if (!link || prompt.isNegated(cue)) return undefined;
  const typed = prompt.text.slice(cue.start, cue.end).toLowerCase();
  // A bare "for" says little, unless it hangs on a word of the capsule, as in "an incident for slow searches".
  const isLoose = !isMeaningful(typed);
  if (isLoose && !followsTheJob(prompt, cue)) return undefined;
  const isThing = isCounted || !(isLoose || link.trim() || /\b(?:say|read)s?$/.test(typed));
  return phraseAt(prompt, cue.end + link.length, { isThing, isAnnounced: /\s/.test(typed) || link.trim() !== '' });
}

/** A thing ends at its first preposition. Where a phrase is announced, it may be made of the capsule's own words. */
function phraseAt(prompt: PromptText, at: number, { isThing = false, isAnnounced = false }): Mention | undefined {
  const start = at + ((isThing ? LEADING : ARTICLE).exec(prompt.text.slice(at, at + 60))?.[0].length ?? 0);
  const quotation = prompt.quotationAt(start);
  if (quotation) return prompt.isFree(quotation) ? quotation : undefined;
  const clause = CLAUSE.exec(prompt.text.slice(start, start + 300))?.[0] ?? '';
  const [turned = ''] = clause.split(TURNING);
  const value = (isThing ? (turned.split(AFTER_A_THING)[0] ?? '') : turned).trim();
  const words = value.toLowerCase().split(' ');
  // The preposition may belong to it, as in "people who travel for work" and "USB to HDMI adapters".
  const rest = turned.trim().slice(value.length);
  if (/^ to \p{Lu}\S* \p{Ll}+s\b/u.test(rest) || (words.includes('who') && /^ (?:for|to|from|by) \p{Ll}/u.test(rest)))
    return undefined;
  const isClear =
    words.length <= MOST_WORDS &&
    !DATED.test(value) &&
    (isAnnounced || isMeaningful(words.at(-1) ?? '')) &&
    (!isThing || (isMeaningful(words[0] ?? '') && !numbersIn(prompt).some((number) => number.start === start))) &&
    (isAnnounced || !words.every((word) => isVague(prompt, word))) &&
    !/@|:\/\/|^[$€£]|^$/.test(value);
  const phrase = { value, start, end: start + value.length };
  const [, next] = MAYBE_MORE.exec(prompt.after(phrase)) ?? [];
  const isWhole = !next || (!/^\d/.test(next) && isVague(prompt, next.toLowerCase())) || VERBS.has(next);
  if (isThing && (hasCircumstance(prompt, phrase) || NARROWING.test(prompt.after(phrase)))) return undefined;
  return isClear && isWhole && !mayGoOn(prompt, phrase) && prompt.isFree(phrase) ? phrase : undefined;
}

function followsTheJob(prompt: PromptText, span: Span): boolean {
  const [, word = ''] = /(\p{L}+)(?: ?\d)? $/u.exec(prompt.before(span)) ?? [];
  return prompt.isOwn(word) || CONTAINERS.has(word);
}
