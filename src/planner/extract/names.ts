import type { Question } from '../../domain/capsule/schema.js';
import { readAnswer } from '../../domain/intake/read-answer.js';
import type { Json } from '../../domain/json.js';
import { isEnglish } from '../language/english.js';
import { isCommon, isMeaningful, termOf, wordsOf } from '../language/terms.js';
import { CONTAINERS, FILLERS } from '../language/vocabulary.js';
import { asNoun, beforeNoun, listBeforeNoun } from './before-noun.js';
import { cuesOf, namesOf } from './cues.js';
import { isPartOfList, isPartOfName, isPartOfTitle } from './name-endings.js';
import { expectedBy, isFormless, isTitle, NAMING } from './expected.js';
import { hasRole, isOwner, onlyHosts, onlyIdentifier, onlyPerson, onlyQuotation } from './lone-names.js';
import { mentions, type Mention, type PromptText, type Span } from './prompt-text.js';

const LINKING =
  /^(?:\s*[:=]|\s+(?:is|are|of|for|plus|to be|will be|should be|name[d:]?|called|it|up|down)\b){0,2}\s*(?:the\s+(?=\S*[-_.]\w))?/iu;
/** Capitalised words and numbers, with the small words that titles have between them. */
const PROPER_NAME =
  /^\p{Lu}[\p{L}\p{N}'’-]*(?: (?:(?:of|the|an?|de|del|der|den|la|di|dos|da|al|el|bin|van|von|&) ){0,2}(?:\d+\.(?=\d))*[\p{Lu}\p{N}][\p{L}\p{N}'’-]*)*(?: us\b)?/u;
/** Such as billing-api, db_2, docs/notes.md or 2001:db8::1. */
const IDENTIFIER = /^(?=\S*(?:\p{L}|\d\.\d+\.\d))(?=\S*(?:[-_./:]\w|\d))[\p{L}\p{N}*/][\p{L}\p{N}_./:*-]*[\p{L}\p{N}]/u;
const PLAIN_WORDS = /^\p{L}+(?: \p{L}+){0,5}/u;
const BETWEEN_ITEMS = /^(?:\s*[,/]\s*(?:and\s+)?|\s+(?:and|&|\+)\s+)/;
const NO_NAME = /^(?:tb[adc]|n\/a|none|unknown|dr|mrs?|ms|prof|st|mt)$/i;
/** After a title's first word, one of these may belong to it, as in Back to School. */
const LINKED_ON = /^ (?:to|and|for|from|in|on|with|at|into|by|over|or|is|your|our|my)(?: the)? (\p{Lu}\p{L}+)/u;
/** It belongs to the date that follows, unless it is half of the name, as in Black Friday. */
const WEEKDAY = /(?<= \S+) (?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day$/;
const ARROW = /[-=]>|→/g;
/** The sentence goes on, as in "a campaign pointing to" and "a campaign promoting tea". */
const GOING_ON = /^\p{Ll}{2,}(?:\p{Ll}ed\b|ought\b|\p{Ll}ing (?!in |with |and |from |to ))/u;

/** `formed`: quoted, capitalised or an identifier. `plain`: any words that the capsule does not use itself. */
type Form = 'formed' | 'plain';
type Search = (prompt: PromptText, question: Question, all: readonly Question[]) => Mention[] | undefined;

/** The surest first. Each is tried for every question before the next, so that a weak find cannot take a strong one's place. */
const SEARCHES: Search[] = [
  (prompt, question, all) => afterCue(prompt, question, all, 'formed'),
  onlyQuotation,
  onlyHosts,
  beforeNoun,
  asNoun,
  listBeforeNoun,
  onlyPerson,
  onlyIdentifier,
  // In "a new hire arriving soon", the word after the cue is what the person does.
  (prompt, question, all) => {
    const items = afterCue(prompt, question, all, 'plain');
    const isEnglishOnly = items?.every(({ value }) =>
      value.split(' ').some((word) => isEnglish(word) || prompt.isSlip(word)),
    );
    return expectedBy(question) === 'person' && isEnglishOnly ? undefined : items;
  },
];

/** Texts and lists, which have no form of their own. */
export function* cuedNames(
  prompt: PromptText,
  questions: readonly Question[],
  all: readonly Question[],
): Generator<[Question, Json]> {
  const open = new Set(questions.filter(isFormless));
  for (const search of SEARCHES) {
    for (const question of open) {
      if (search !== onlyQuotation && expectedBy(question) === 'phrase') continue;
      const items = search(prompt, question, search === onlyQuotation ? [...open] : all) ?? [];
      const value = question.type === 'list' ? items.map((item) => item.value) : (items[0]?.value ?? null);
      if (items.length === 0 || readAnswer({ ...question, options: undefined }, value).fault !== undefined) continue;
      open.delete(question);
      for (const item of items) prompt.use(item);
      yield [question, value];
    }
  }
}

function afterCue(prompt: PromptText, question: Question, all: readonly Question[], form: Form): Mention[] | undefined {
  // "Hire" may introduce a person, but its synonym "joining" introduces a team.
  const by = expectedBy(question) === 'person' ? 'exact' : 'term';
  return cuesOf(question, all)
    .flatMap((cue) =>
      [...prompt.find(cue, by), ...(cue === 'to' ? mentions(prompt.plain, ARROW) : [])].map((span) =>
        prompt.isNegated(span) || (NAMING.test(cue) && namesAnother(prompt, span, question, all))
          ? []
          : itemsAfter(prompt, span, question, form, NAMING.test(cue)),
      ),
    )
    .find((items) => items.length > 0);
}

/** In "a site with a page called Menu", it is the page that is named. */
function namesAnother(prompt: PromptText, cue: Span, question: Question, all: readonly Question[]): boolean {
  const [, noun = ''] =
    /\b(?:(?:with|and|has|have) an?|one|single)(?: extra| more| other)? (\p{L}+) $/u.exec(prompt.before(cue)) ?? [];
  const hasNoun = ({ id }: Question): boolean => namesOf(id).map(termOf).includes(termOf(noun.toLowerCase()));
  return !hasNoun(question) && all.some((other) => hasNoun(other) && isFormless(other));
}

function itemsAfter(prompt: PromptText, cue: Span, question: Question, form: Form, isNaming: boolean): Mention[] {
  const { type, extract } = question;
  const items: Mention[] = [];
  const link = LINKING.exec(prompt.after(cue))?.[0] ?? '';
  // "A page for Kestrel" lists no pages, and "a campaign for students" has no name yet.
  const isPurpose =
    /\bfor$/.test(link.trim()) &&
    (type === 'list'
      ? !/s$/.test(prompt.text.slice(cue.start, cue.end))
      : extract?.cues?.some((each) => NAMING.test(each)) && expectedBy(question) !== 'person');
  const typed = prompt.text.slice(cue.start, cue.end).toLowerCase();
  const isLoose = !isMeaningful(wordsOf(typed).at(-1) ?? '') && !isNaming;
  // After a preposition comes all sorts: "access to GitHub" names no repository, and "IP to follow" no address.
  const isApt = ({ value }: Mention): boolean =>
    expectedBy(question) === 'identifier'
      ? !typed.includes(' ') || /^[^\p{Lu}\s]+[-_./]/u.test(value)
      : typed.includes(' ') || !isEnglish(value);
  if (isPurpose || (form === 'plain' && !isNaming && isTitle(question))) return [];
  let item = nameAt(prompt, cue.end + link.length, form, isNaming || (type === 'list' && link.includes(':')));
  if (item && isLoose && (!isApt(item) || (expectedBy(question) === 'host' && !item.value.includes('.')))) return [];
  while (item) {
    items.push(item);
    const gap = BETWEEN_ITEMS.exec(prompt.after(item))?.[0];
    const wasLast = /and|&|\+/.test(prompt.text.slice(items.at(-2)?.end ?? item.start, item.start));
    item = type === 'list' && gap && !wasLast ? nextItemAt(prompt, item.end + gap.length, question, form) : undefined;
  }
  if (type === 'list' ? isPartOfList(prompt, items) : !isTitle(question) && isPartOfName(prompt, items)) return [];
  const [only] = isTitle(question) ? items : [];
  // In "a hire for Maria's team" she is somebody else.
  if (items[0] && expectedBy(question) === 'person' && (isOwner(prompt, items[0]) || hasRole(items[0]))) return [];
  return only ? wholeTitle(prompt, only).filter((title) => !isPartOfTitle(prompt, title)) : items;
}

/** A plain word belongs to any list if nothing follows it. In "team web, repos api" the next field has begun. */
function nextItemAt(prompt: PromptText, start: number, { id }: Question, form: Form): Mention | undefined {
  const rest = prompt.text.slice(start, start + 60);
  const [, word, isLast, next = ''] = /^(\p{Ll}+)(?=([,.;]?$|[,.;]\s)| (\p{L}*))/u.exec(rest) ?? [];
  if (word && isLast === undefined && prompt.isOwn(word)) return undefined;
  // The list's own noun closes it, as in "the ui-kit and sandbox repos".
  if (word && !isCommon(word) && namesOf(id).map(termOf).includes(termOf(next)))
    return { value: word, start, end: start + word.length };
  const item = nameAt(prompt, start, word && isLast !== undefined && !isCommon(word) ? 'plain' : form, true);
  // In "api, web read only" an option follows the last item.
  const [, second] = word ? (item?.value.split(' ') ?? []) : [];
  return word && second && prompt.isOwn(second) ? { value: word, start, end: start + word.length } : item;
}

/** Half a title is a wrong one, so it is nothing where nobody can tell whether it goes on. */
function wholeTitle(prompt: PromptText, title: Mention): Mention[] {
  const [link, next = ''] = LINKED_ON.exec(prompt.after(title)) ?? [];
  if (
    !link ||
    prompt.isQuoted(title) ||
    !/^\p{Lu}/u.test(title.value) ||
    (prompt.isOwn(next) && !link.startsWith(' and '))
  )
    return [title];
  const rest = nameAt(prompt, title.end + link.length - next.length, 'formed', true);
  if (/^ (?:for|from|in|on|with|at|into|by|over|or|is) /.test(link))
    return !rest || title.value.includes(' ') ? [title] : [];
  return rest ? [{ ...title, end: rest.end, value: prompt.text.slice(title.start, rest.end) }] : [];
}

/** `isAnnounced`: a name is known to stand here, so it may be a word that the capsule uses too. */
function nameAt(prompt: PromptText, start: number, form: Form, isAnnounced = false): Mention | undefined {
  const quotation = prompt.quotationAt(start);
  if (quotation)
    return prompt.isFree(quotation) && (isAnnounced || quotation.value.split(' ').length <= 8) ? quotation : undefined;
  const rest = prompt.text.slice(start, start + 200);
  if (/^\S*(@|:\/\/)/.test(rest)) return undefined;
  const [proper = '', identifier = ''] = [
    PROPER_NAME.exec(rest)?.[0].replace(/['’]s$/, ''),
    IDENTIFIER.exec(rest)?.[0],
  ];
  const plain = form === 'plain' ? plainName(prompt, rest, isAnnounced) : '';
  // "About/Menu" is two names.
  const isProper = proper.length > identifier.length || /^\p{Lu}\p{Ll}+\/\p{Lu}/u.test(identifier);
  let value = (isProper ? proper : identifier) || plain;
  // A name ends where another answer begins, as in "Mira Patel March 1, 2027".
  while (value && !prompt.isFree({ start, end: start + value.length })) value = value.replace(/\s*\S+$/, '');
  if (!prompt.isFree({ start: start + value.length, end: start + value.length + 2 }))
    value = value.replace(WEEKDAY, '');
  const isName =
    value !== '' &&
    !NO_NAME.test(value) &&
    (isMeaningful(value.toLowerCase()) || (isAnnounced && value === proper && value.length > 3)) &&
    (isAnnounced ||
      value.includes(' ') ||
      /[._/:]/.test(value) ||
      !value.split('-').every((part) => prompt.isKnown(part)));
  return isName ? { value, start, end: start + value.length } : undefined;
}

/** Words up to a mark or an empty word. If a word of the capsule cuts them short, nobody can tell where they end. */
function plainName(prompt: PromptText, text: string, isAnnounced: boolean): string {
  const words = PLAIN_WORDS.exec(text)?.[0].split(' ') ?? [];
  const end = words.findIndex(
    (word, at) => !isMeaningful(word.toLowerCase()) || (at > 0 && /^(no|not|without|down|back|\p{L}+ly)$/u.test(word)),
  );
  const name = words.slice(0, end < 0 ? undefined : end);
  const isClear =
    name.length <= 4 &&
    text[name.join(' ').length] !== '/' &&
    (isAnnounced ||
      !(name.some((word) => prompt.isKnown(word) || FILLERS.has(word) || CONTAINERS.has(word)) || GOING_ON.test(text)));
  return isClear ? name.join(' ') : '';
}
