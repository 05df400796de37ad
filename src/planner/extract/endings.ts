// Where an answer in the writer's own words ends. Half of one, or one and a half, is worse than a question.
import { exactTermOf, isCommon, isMeaningful, wordsOf } from '../language/terms.js';
import { DOCUMENT } from '../language/values.js';
import { CONTAINERS, FILLERS, GENERIC_NOUNS, VERBS } from '../language/vocabulary.js';
import type { Mention, PromptText, Span } from './prompt-text.js';

/** What may open a remark on the request itself, as in "tides so I can brief the board". */
const CONNECTIVE = / (?:so|that|and|with|when|if|because|across|out of|then)\b/g;
/** A participle that led on to something else: "soil carbon drawn" from a paper. */
const DANGLING = /(?: as)? (?:drawn|drawing|taken|sourced|based|described|found|covered|discussed|listed|via)$/;
const OF_THE_WRITER = /^(?:i|me|you|please)$/;
const DEADLINE =
  / (?:ahead of|in time for|by (?:the )?end of|before (?:the|our|my) |for (?:next week|tomorrow|(?:mon|tues|wednes|thurs|fri)day)\b)/i;
const ENUMERATION = /^, (\p{L}+(?: \p{L}+)?)(?:, \p{L}+(?: \p{L}+)?){0,4},? (?:and|or) (\p{L}+)/u;
const JOINED_ON = /^[&+=][\p{L}\p{N}]/u;
const ABBREVIATION = /\b(?:vs|etc|incl|approx|St|Dr|\p{L}\.\p{L})$/u;

export function isVague(prompt: PromptText, word: string): boolean {
  return prompt.isKnown(word) || GENERIC_NOUNS.has(word) || FILLERS.has(word) || CONTAINERS.has(word);
}

function isQuoted(prompt: PromptText, { start, end }: Span): boolean {
  return prompt.quotations.some((quotation) => quotation.start <= start && end <= quotation.end);
}

/** The mark after it need not end it, as in "students, teachers and parents" and "rail vs. road". */
export function mayGoOn(prompt: PromptText, phrase: Mention): boolean {
  if (isQuoted(prompt, phrase)) return false;
  const after = prompt.after(phrase, 120);
  const [, ...listed] = ENUMERATION.exec(after) ?? [];
  const words = wordsOf(listed.join(' ').toLowerCase());
  const isListed = words.length > 0 && !words.some((word) => isVague(prompt, word) || VERBS.has(word));
  return isListed || JOINED_ON.test(after) || (ABBREVIATION.test(phrase.value) && /^\. \S/.test(after));
}

/** "These two questions" only points to a topic, and "what they say on" has lost its end. */
export function isUnclear(prompt: PromptText, phrase: Mention): boolean {
  const isCut =
    !isQuoted(prompt, phrase) && /^[-–—:] | = | (?:on|about|of|for|from|with|and|the|an?)$/.test(phrase.value);
  const [, ...later] = isQuoted(prompt, phrase) ? [] : phrase.value.toLowerCase().split('. ');
  // A further sentence in the capsule's words is about the job, and a file's name is another answer.
  const isRunOn =
    later.flatMap(wordsOf).some((word) => !isCommon(word) && prompt.isOwn(word)) || phrase.value.search(DOCUMENT) > 0;
  return (
    isCut ||
    isRunOn ||
    mayGoOn(prompt, phrase) ||
    wordsOf(phrase.value.toLowerCase()).every((word) => isVague(prompt, word))
  );
}

/** The phrase up to where the sentence turns from the subject to the job, its writer or its deadline. */
export function withoutAside(prompt: PromptText, phrase: Mention): Mention {
  if (isQuoted(prompt, phrase)) return phrase;
  const usual = new Set([...prompt.usual].map(exactTermOf));
  const parts = [...phrase.value.matchAll(CONNECTIVE)];
  const aside = parts.find(({ index }, at) => {
    const [link, ...words] = wordsOf(phrase.value.slice(index, parts[at + 1]?.index).toLowerCase()).slice(0, 6);
    const isOfTheJob = (word: string): boolean =>
      prompt.isOwn(word) || (link !== 'and' && link !== 'with' && usual.has(exactTermOf(word)));
    return words.some((word) => OF_THE_WRITER.test(word) || (!isCommon(word) && isOfTheJob(word)));
  });
  const [value = ''] = phrase.value.slice(0, aside?.index).replace(DANGLING, '').split(DEADLINE);
  return { value, start: phrase.start, end: phrase.start + value.length };
}

/** "Smith" is only the start of "Smith and Sons", and "v" of "v=spf1". */
export function isPartOfName(prompt: PromptText, [name]: readonly Mention[]): boolean {
  if (!name || isQuoted(prompt, name)) return false;
  const [, next] = /^ and (\p{Lu}\p{L}+)/u.exec(prompt.after(name)) ?? [];
  return (
    JOINED_ON.test(prompt.after(name)) || (next !== undefined && /^\p{Lu}/u.test(name.value) && !prompt.isKnown(next))
  );
}

/** Its last item goes on, as in "Book an appointment" and "Life at Acme, Jobs", or one follows that is no plain name. */
export function isPartOfList(prompt: PromptText, items: readonly Mention[]): boolean {
  const last = items.at(-1);
  if (!last) return false;
  const after = prompt.after(last);
  if (/^ (?:an?|the|us|our) /.test(after)) return true;
  const isClosed = /and|&|\+/.test(prompt.text.slice(items.at(-2)?.end ?? last.start, last.start));
  const [, next] = /^(?: and (?:the|our) |, (?=\p{L}+(?:,| and) ))(\p{L}+)/u.exec(after) ?? [];
  return (
    !isClosed &&
    (next
      ? !FILLERS.has(next) && !/^(?:please|thanks)$/.test(next) && !(isMeaningful(next) && prompt.isKnown(next))
      : /^ (?:at|in|for|to) \p{Lu}\p{L}+(?:,| and) \p{Lu}/u.test(after))
  );
}
