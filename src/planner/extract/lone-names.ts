// Names that no cue introduces, and that only one question can be after.
import type { Question } from '../../domain/capsule/schema.js';
import { isEnglish } from '../language/english.js';
import { isMeaningful, wordsOf } from '../language/terms.js';
import { HOST } from '../language/values.js';
import { FILLERS } from '../language/vocabulary.js';
import { isAnothers } from './cues.js';
import { expectedBy } from './expected.js';
import { mentions, type Mention, type PromptText } from './prompt-text.js';

/** What follows a name that opens a sentence, and seldom any other capitalised word. */
const AS_SUBJECT = /^(?:['’]s\b| (?:is|has|was|will|left|quit|from|\p{Ll}+(?:ed|s))\b)/u;
const AS_PLACE = /\b(?:in|into|at|from|on|the|team|as an?|joins|joining) (?:\p{Lu}\p{L}+ )?$|\b(?:an?|new) $/u;
const CAPITALISED = String.raw`(?:\p{Lu}['’]|Ma?c)?\p{Lu}\p{Ll}+(?:-\p{Lu}\p{Ll}+)?`;
const PERSONAL_NAME = new RegExp(
  String.raw`(?<![\p{L}\p{N}-])${CAPITALISED}(?: (?:(?:de|del|der|den|la|di|dos|van|von|da|al|el|bin) ){0,2}${CAPITALISED}){0,5}(?!-?[\p{L}\p{N}])`,
  'gu',
);
const OPENING = /(?:^|\n|[.!?:]\s+)$/;
const SAYING =
  /\b(?:say|tell|read|heading|announc|messag|slogan|tagline|headline|button|goal|wrote)\w*(?: \w+){0,2}:? $/i;
const SAID_AS = /^(?: (?:on|as|for) (?:the|its|an?|our))? (?:button|message|slogan|tagline|headline)\b/i;
const JOINED = /(?<![\w./@~-])[a-z][a-z\d]*(?:[-_][a-z\d]+)+(?![\w/@-]|\.\w)/g;
const AFTER_A_PREPOSITION = /(?<=\b(?:on|of) )[a-z]{4,}(?=[,.]?$|[,.] | (?:in|to|from) )/g;
/** With one of these, a compound is English: "read-only", "hard-coded", "re-run". */
const AFFIX = /^(?:only|re|non|pre|post|self|multi|e|wide|free|time|term|party|down|back|.{2,}[^e]ed)$/;

export function onlyQuotation(
  prompt: PromptText,
  question: Question,
  open: readonly Question[],
): Mention[] | undefined {
  const takers = open.filter(({ extract }) => extract?.quoted);
  const free = prompt.quotations.filter(
    (quotation) => prompt.isFree(quotation) && (expectedBy(question) === 'phrase' || !isSpeech(prompt, quotation)),
  );
  return free.length === 1 && takers.length === 1 && takers[0] === question ? free : undefined;
}

/** A sentence, or something that is to be said, and so no name. */
function isSpeech(prompt: PromptText, quotation: Mention): boolean {
  const { value } = quotation;
  const isSentence = value.split(' ').length > 7 || / \p{Ll}+ \p{Ll}+ \p{Ll}+| \p{Ll}+[.?]$/u.test(value);
  return isSentence || SAYING.test(prompt.before(quotation)) || SAID_AS.test(prompt.after(quotation));
}

/** Where a person is asked for, and the prompt has one capitalised name that nothing else explains. */
export function onlyPerson(prompt: PromptText, question: Question, all: readonly Question[]): Mention[] | undefined {
  if (question.type !== 'text' || expectedBy(question) !== 'person') return undefined;
  const names = mentions(prompt.plain, PERSONAL_NAME).flatMap((run) => {
    // The word that opens a sentence has a capital anyway, as in "Welcome Ana Li".
    const [first = '', ...rest] = run.value.split(' ');
    const isOpener = OPENING.test(prompt.before(run, 4)) && isEnglish(first.toLowerCase());
    const isSubject = !/ly$/.test(first) && !prompt.isKnown(first) && AS_SUBJECT.test(prompt.after(run));
    const value = (isOpener && !isSubject) || prompt.isKnown(first) ? rest.join(' ') : run.value;
    const name = { value, start: run.end - value.length, end: run.end };
    const isName =
      value !== '' &&
      // Half a name is a wrong one.
      !/^ \p{Lu}\p{Ll}+-/u.test(prompt.after(run)) &&
      prompt.isFree(name) &&
      !value.split(' ').some((word) => FILLERS.has(word.toLowerCase()) || prompt.isOwn(word)) &&
      !prompt.isKnown(value) &&
      !isAnothers(prompt, name, question, all) &&
      !AS_PLACE.test(prompt.before(name)) &&
      !isWriter(prompt, name) &&
      !hasRole(name) &&
      !isOwner(prompt, name);
    return isName ? [name] : [];
  });
  // Beside "Ana Li", an English word or two with capitals is not a second person.
  const likely = names.filter(({ value }) => !value.toLowerCase().split(' ').every(isEnglish));
  const [only, other] = likely.length > 0 ? likely : names;
  return only && !other && only.value.split(' ').length <= 4 ? [only] : undefined;
}

function isWriter(prompt: PromptText, name: Mention): boolean {
  return (
    /\b(?:i['’]?m|this is|thanks,?|regards,)\s$/i.test(prompt.before(name)) ||
    /^(?: from \w+)? here\b/.test(prompt.after(name))
  );
}

/** Plain English leads "Senior Engineer Ana Li", and is all of "Platform Engineering". */
export function hasRole({ value }: Mention): boolean {
  const words = value.toLowerCase().split(' ');
  return words.length > 1 && words.slice(0, 2).every(isEnglish) && (words.length > 2 || /\w{4}ing$/.test(value));
}

export function isOwner(prompt: PromptText, name: Mention): boolean {
  return /^(?:['’]s)? (?:team|office|department|group|squad)\b/i.test(prompt.after(name));
}

/** Such as billing-api, for the capsule's first required text. Any other may be after something else. */
export function onlyIdentifier(
  prompt: PromptText,
  question: Question,
  all: readonly Question[],
): Mention[] | undefined {
  const first = all.find(({ type, required }) => type === 'text' && required);
  if (question !== first || expectedBy(question) !== 'identifier') return undefined;
  const names = mentions(prompt.plain, JOINED).filter((name) => {
    const parts = wordsOf(name.value);
    const isPhrase =
      !name.value.includes('_') &&
      (parts.some((part) => /^\p{L}/u.test(part) && (!isMeaningful(part) || FILLERS.has(part) || AFFIX.test(part))) ||
        parts.every((part) => prompt.isKnown(part)));
    return !isPhrase && prompt.isFree(name) && !prompt.isRuledOut(name) && !/^ team\b/.test(prompt.after(name));
  });
  const coined = mentions(prompt.plain, AFTER_A_PREPOSITION).filter(
    (name) => !isEnglish(name.value) && !prompt.isKnown(name.value) && prompt.isFree(name),
  );
  const found = names.length > 0 ? names : coined;
  return new Set(found.map(({ value }) => value)).size === 1 ? found : undefined;
}

/** All of them for a list, and otherwise the only one that no other answer has taken. */
export function onlyHosts(prompt: PromptText, question: Question): Mention[] | undefined {
  if (expectedBy(question) !== 'host') return undefined;
  const hosts = mentions(prompt.plain, HOST).filter((host) => prompt.isFree(host) && !prompt.isRuledOut(host));
  return question.type === 'list' || hosts.length === 1 ? hosts : undefined;
}
