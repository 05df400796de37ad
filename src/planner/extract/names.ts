import type { Question } from '../../domain/capsule/schema.js';
import { readAnswer } from '../../domain/intake/read-answer.js';
import type { Json } from '../../domain/json.js';
import { isEnglish } from '../language/english.js';
import { isCommon, isMeaningful, termOf, wordsOf } from '../language/terms.js';
import { FILLERS } from '../language/vocabulary.js';
import { cuesOf, namesOf } from './cues.js';
import { expectedBy, isFormless } from './expected.js';
import { isOwner, onlyHosts, onlyIdentifier, onlyPerson, onlyQuotation } from './lone-names.js';
import { mentions, type Mention, type PromptText, type Span } from './prompt-text.js';

const LINKING =
  /^(?:\s*[:=]|\s+(?:is|are|of|for|to be|will be|should be|name[d:]?|called|it|up|down)\b){0,2}\s*(?:the\s+(?=\S*[-_.]\w))?/iu;
/** Capitalised words and numbers, with the small words that titles have between them. */
const PROPER_NAME =
  /^\p{Lu}[\p{L}\p{N}'’-]*(?: (?:(?:of|the|an?|de|der|da|van|von|&) ){0,2}[\p{Lu}\p{N}][\p{L}\p{N}'’-]*)*(?: us\b)?/u;
/** Such as billing-api, db_2, docs/notes.md or 2001:db8::1. */
const IDENTIFIER = /^(?=\S*(?:\p{L}|\d\.\d+\.\d))(?=\S*(?:[-_./:]\w|\d))[\p{L}\p{N}*/][\p{L}\p{N}_./:*-]*[\p{L}\p{N}]/u;
const PLAIN_WORDS = /^\p{L}+(?: \p{L}+){0,5}/u;
const BETWEEN_ITEMS = /^(?:\s*[,/]\s*(?:and\s+)?|\s+(?:and|&|\+)\s+)/;
const BEFORE_A_NOUN =
  /(?:\b[Tt]he|\b[Oo]ur|['’]s) ((?:\p{Lu}\S* (?:(?:an?|of|the|to|and|&) )?){1,3}\p{Lu}\S*|(?:\p{Ll}+ )?\S+) $/u;
const ONE_ITEM = String.raw`(?:\p{Lu}[\p{L}\p{N}]*(?: \p{Lu}[\p{L}\p{N}]*)+|[\p{L}\p{N}][\p{L}\p{N}_./-]*)`;
const LISTED = new RegExp(
  String.raw`\b(?:[Tt]he|[Oo]ur|with|[Aa]dd|joins|joining|to|(?:(?:with|and|plus|include|[Pp]ut|[Aa]dd|that has|(?:should|and) have) an?|(?!an? )\p{Ll}+,?)(?= \p{Lu})) (${ONE_ITEM}(?:(?:, ${ONE_ITEM}){0,9},? (?:and|&) ${ONE_ITEM})?) $`,
  'u',
);
const LISTED_ITEM = new RegExp(String.raw`(?<!\S)(?!and )${ONE_ITEM}`, 'gu');
const NO_NAME = /^(?:tb[adc]|n\/a|none|unknown|dr|mrs?|ms|prof|st|mt)$/i;
/** After a title's first word, one of these may belong to it, as in Back to School. */
const LINKED_ON = /^ (?:to|and|for|from|in|on|with|at|your|our|my)(?: the)? (\p{Lu}\p{L}+)/u;
/** "A Facebook page" is not one of the things to be made. */
const ELSEWHERE = /^(?:facebook|instagram|linkedin|wikipedia|confluence|notion)$/i;
const ARROW = /[-=]>|→/g;
const NAMING = /^(called|named|titled)$/;
/** The sentence goes on, as in "a campaign pointing to" and "a campaign promoting tea". */
const GOING_ON = /^\p{Ll}{3,}(?:ed\b|ing (?!in |with |and |from |to ))/u;

/** `formed`: quoted, capitalised or an identifier. `plain`: any words that the capsule does not use itself. */
type Form = 'formed' | 'plain';
type Search = (prompt: PromptText, question: Question, all: readonly Question[]) => Mention[] | undefined;

/** The surest first. Each is tried for every question before the next, so that a weak find cannot take a strong one's place. */
const SEARCHES: Search[] = [
  (prompt, question, all) => afterCue(prompt, question, all, 'formed'),
  onlyQuotation,
  onlyHosts,
  beforeNoun,
  listBeforeNoun,
  onlyPerson,
  onlyIdentifier,
  // In "a new hire arriving soon", the word after the cue is what the person does.
  (prompt, question, all) =>
    afterCue(prompt, question, all, 'plain')?.filter(
      ({ value }) => expectedBy(question) !== 'person' || !value.split(' ').some(isEnglish),
    ),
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
  const [, noun = ''] = /\b(?:with|and|has|have) (?:an?|one) (\p{L}+) $/u.exec(prompt.before(cue)) ?? [];
  const hasNoun = ({ id }: Question): boolean => namesOf(id).map(termOf).includes(termOf(noun.toLowerCase()));
  return !hasNoun(question) && all.some((other) => hasNoun(other) && isFormless(other));
}

/** "The payments database" answers `database_name`, and "the Black Friday campaign" `campaign_name`. */
function beforeNoun(prompt: PromptText, question: Question): Mention[] | undefined {
  const found = namesOf(question.id).flatMap((noun) =>
    prompt.find(noun).flatMap((span) => {
      const [, words = ''] = BEFORE_A_NOUN.exec(prompt.before(span)) ?? [];
      // "The staging search deployment" has an option before the name.
      const value = /^\p{Lu}/u.test(words)
        ? words
        : words.replace(/^(\S+) /, (all, first: string) => (prompt.isOwn(first) ? '' : all));
      const name = { value, start: span.start - value.length - 1, end: span.start - 1 };
      const isName = /^(?:[\p{L}\p{N}][\p{L}\p{N}_.-]*|\p{Lu}.*)$/u.test(value) && !prompt.isKnown(value);
      // "The carrier site" and "the Easter campaign" say what it is for, and name nothing.
      const isApt = !isTitle(question) || value.includes(' ');
      return isName && isApt && prompt.isFree(name) ? [name] : [];
    }),
  );
  return found.length === 1 && question.type === 'text' ? found : undefined;
}

/** "With About, Shop and FAQ pages" answers `pages`, and "the design and web teams" `teams`. */
function listBeforeNoun(prompt: PromptText, question: Question): Mention[] | undefined {
  const nouns = question.type === 'list' ? namesOf(question.id).flatMap((name) => prompt.find(name, 'exact')) : [];
  return nouns.flatMap((noun) => {
    const [, listed = ''] = LISTED.exec(prompt.before(noun, 100)) ?? [];
    const at = noun.start - listed.length - 1;
    const items = mentions(listed, LISTED_ITEM).map(({ value, start, end }) => ({
      value,
      start: at + start,
      end: at + end,
    }));
    // Among others, a word with a capital is a name even if it is a common one.
    const isName = ({ value }: Mention): boolean =>
      !FILLERS.has(value) &&
      !ELSEWHERE.test(value) &&
      (!prompt.isKnown(value) || (items.length + nouns.length > 2 && /^\p{Lu}/u.test(value)));
    return items.every((item) => prompt.isFree(item) && isName(item)) ? items : [];
  });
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
      : !isEnglish(value);
  if (isPurpose || (form === 'plain' && !isNaming && isTitle(question))) return [];
  let item = nameAt(prompt, cue.end + link.length, form, isNaming || (type === 'list' && link.includes(':')));
  if (item && isLoose && !isApt(item)) return [];
  while (item) {
    items.push(item);
    const gap = BETWEEN_ITEMS.exec(prompt.after(item))?.[0];
    const wasLast = /and|&|\+/.test(prompt.text.slice(items.at(-2)?.end ?? item.start, item.start));
    item = type === 'list' && gap && !wasLast ? nextItemAt(prompt, item.end + gap.length, form) : undefined;
  }
  // "Book" is only the start of "Book an appointment".
  if (type === 'list' && /^ (?:an?|the|us|our) /.test(prompt.after(items.at(-1) ?? cue))) return [];
  const [only] = isTitle(question) ? items : [];
  // In "a hire for Maria's team" she is somebody else.
  if (items[0] && expectedBy(question) === 'person' && isOwner(prompt, items[0])) return [];
  return only ? wholeTitle(prompt, only) : items;
}

/** A plain word belongs to any list if nothing follows it. In "team web, repos api" the next field has begun. */
function nextItemAt(prompt: PromptText, start: number, form: Form): Mention | undefined {
  const [, word, isLast] = /^(\p{Ll}+)(?=([,.;]?$|[,.;]\s)| )/u.exec(prompt.text.slice(start, start + 60)) ?? [];
  if (word && isLast === undefined && prompt.isOwn(word)) return undefined;
  return nameAt(prompt, start, word && isLast !== undefined && !isCommon(word) ? 'plain' : form, true);
}

function isTitle(question: Question): boolean {
  return expectedBy(question) === 'name' && (question.extract?.cues ?? []).some((cue) => NAMING.test(cue));
}

/** Half a title is a wrong one, so it is nothing where nobody can tell whether it goes on. */
function wholeTitle(prompt: PromptText, title: Mention): Mention[] {
  const [link, next = ''] = LINKED_ON.exec(prompt.after(title)) ?? [];
  const isQuoted = prompt.quotations.some(({ start }) => start === title.start);
  if (!link || isQuoted || !/^\p{Lu}/u.test(title.value) || (prompt.isOwn(next) && !link.startsWith(' and ')))
    return [title];
  const rest = nameAt(prompt, title.end + link.length - next.length, 'formed', true);
  if (/^ (?:for|from|in|on|with|at) /.test(link)) return !rest || title.value.includes(' ') ? [title] : [];
  return rest ? [{ ...title, end: rest.end, value: prompt.text.slice(title.start, rest.end) }] : [];
}

/** `isAnnounced`: a name is known to stand here, so it may be a word that the capsule uses too. */
function nameAt(prompt: PromptText, start: number, form: Form, isAnnounced = false): Mention | undefined {
  const quotation = prompt.quotations.find((each) => each.start === start);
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
    (isAnnounced || !(name.some((word) => prompt.isKnown(word) || FILLERS.has(word)) || GOING_ON.test(text)));
  return isClear ? name.join(' ') : '';
}
