// Where an answer in the writer's own words ends. Half of one, or one and a half, is worse than a question.
import { isCommon, wordsOf } from '../language/terms.js';
import { DOCUMENT } from '../language/values.js';
import { CONTAINERS, FILLERS, GENERIC_NOUNS, VERBS } from '../language/vocabulary.js';
import type { Mention, PromptText } from './prompt-text.js';

/** What may open a remark on the request itself, as in "tides so I can brief the board". */
const CONNECTIVE = / (?:so|that|and|with|when|if|because|across|out of|then)\b/g;
/** A participle that led on to something else: "soil carbon drawn" from a paper. */
const DANGLING = /(?: as)? (?:drawn|drawing|taken|sourced|based|described|found|covered|discussed|listed|via)$/;
const OF_THE_WRITER = /^(?:i|me|you|please)$/;
const ENUMERATION = /^, (\p{L}+(?: \p{L}+)?)(?:, \p{L}+(?: \p{L}+)?){0,4},? (?:and|or) (\p{L}+)/u;
export const JOINED_ON = /^(?:[&+=./:][\p{L}\p{N}]|%)/u;
/** It is never more of the subject, which ends there. */
const DEADLINE =
  / (?:ahead of|in time for|by (?:the )?end of|before (?:the|our|my) |for (?:next week|tomorrow)|(?:before|until|for) (?:mon|tues|wednes|thurs|fri|satur|sun)day\b)/i;
/** When, why or for whom the job is done, or else more of the subject: nobody can tell. */
const CIRCUMSTANCE =
  /\S (?:today|tomorrow|tonight|(?:next|this|over the) (?:week|weekend|month|quarter|year|spring|summer|autumn|fall|winter)|on \p{L}+day|(?:for|to) (?:our|my|an? (?:\S+ ){0,2}(?:meeting|pitch|talk|presentation))|to (?:help|see|decide|inform|support|find|understand)|by \p{L}+ing)\b/iu;
const LOOSE_END =
  / (?:on|at|to|in|by|about|of|for|from|with|and|the|an?|thanks|starting|\p{Ll}+(?:ough|ful|ick|ief|ent|ep|per)ly)$/u;
const LATER_CLAUSE = /(?:[.,;]| [-–—]) (.*)/;
const ABBREVIATION = /\b(?:vs|etc|incl|approx|St|Dr|\p{L}\.\p{L})$/u;

export function isVague(prompt: PromptText, word: string): boolean {
  return prompt.isKnown(word) || GENERIC_NOUNS.has(word) || FILLERS.has(word) || CONTAINERS.has(word);
}

/** The mark after it need not end it, as in "students, teachers and parents" and "rail vs. road". */
export function mayGoOn(prompt: PromptText, phrase: Mention): boolean {
  if (prompt.isQuoted(phrase)) return false;
  const after = prompt.after(phrase, 120);
  const [, ...listed] = ENUMERATION.exec(after) ?? [];
  const words = wordsOf(listed.join(' ').toLowerCase());
  const isListed = words.length > 0 && !words.some((word) => isVague(prompt, word) || VERBS.has(word));
  return isListed || JOINED_ON.test(after) || (ABBREVIATION.test(phrase.value) && /^\. \S/.test(after));
}

/** "These two questions" only points to a topic, and "what they say on" has lost its end. */
export function isUnclear(prompt: PromptText, phrase: Mention): boolean {
  const { value } = phrase;
  if (wordsOf(value.toLowerCase()).every((word) => isVague(prompt, word))) return true;
  if (prompt.isQuoted(phrase)) return false;
  // A file's name is another answer, and so is "no model".
  const [, unwanted = ''] = / no (\p{L}+)/u.exec(value) ?? [];
  const hasAnother = value.search(DOCUMENT) > 0 || prompt.isOwn(unwanted) || /\. \S/.test(value);
  return (
    /^[-–—:] | = /.test(value) ||
    LOOSE_END.test(value) ||
    hasAnother ||
    hasCircumstance(prompt, phrase) ||
    mayGoOn(prompt, phrase)
  );
}

export function hasCircumstance(prompt: PromptText, phrase: Mention): boolean {
  return !prompt.isQuoted(phrase) && (DEADLINE.test(phrase.value) || CIRCUMSTANCE.test(phrase.value));
}

/** A later clause speaks to the reader or of the job, as in "it is tidy - roast it" and "bump lodash, and let me know". */
export function runsOn(prompt: PromptText, text: Mention): boolean {
  if (prompt.isQuoted(text) || text.value.includes('\n')) return false;
  const [, later = ''] = LATER_CLAUSE.exec(text.value.toLowerCase()) ?? [];
  return wordsOf(later).some((word) => OF_THE_WRITER.test(word) || (!isCommon(word) && prompt.isOwn(word)));
}

/** The phrase up to where the sentence turns from the subject to the job, its writer or its deadline. */
export function withoutAside(prompt: PromptText, phrase: Mention): Mention {
  if (prompt.isQuoted(phrase)) return phrase;
  const parts = [...phrase.value.matchAll(CONNECTIVE)];
  const aside = parts.find(({ index }, at) => {
    const [link, ...words] = wordsOf(phrase.value.slice(index, parts[at + 1]?.index).toLowerCase()).slice(0, 6);
    const isOfTheJob = (word: string): boolean =>
      prompt.isOwn(word) || (link !== 'and' && link !== 'with' && prompt.isUsual(word));
    return words.some((word) => OF_THE_WRITER.test(word) || (!isCommon(word) && isOfTheJob(word)));
  });
  const [value = ''] = phrase.value.slice(0, aside?.index).replace(DANGLING, '').split(DEADLINE);
  return { value, start: phrase.start, end: phrase.start + value.length };
}
