import type { Question } from '../../domain/capsule/schema.js';
import { readAnswer } from '../../domain/intake/read-answer.js';
import type { Json } from '../../domain/json.js';
import { isEnglish } from '../language/english.js';
import { isMeaningful } from '../language/terms.js';
import { FILLERS } from '../language/vocabulary.js';
import { cuesOf, isAnothers, namesOf } from './cues.js';
import { mentions, type Mention, type PromptText, type Span } from './prompt-text.js';

const LINKING =
  /^(?:\s*[:=]|\s+(?:is|are|of|for|to be|will be|should be|name[d:]?|called|it|up|down)\b){0,2}\s*(?:the\s+(?=\S*[-_.]\w))?(?:\d+x?\s+(?=\p{L}))?/iu;
/** Capitalised words and numbers, with the small words that titles have between them. */
const PROPER_NAME = /^\p{Lu}[\p{L}\p{N}'’-]*(?: (?:(?:of|the|de|van|von|&) ){0,2}[\p{Lu}\p{N}][\p{L}\p{N}'’-]*)*/u;
/** Such as billing-api, db_2, docs/notes.md or 2001:db8::1. */
const IDENTIFIER = /^(?=\S*(?:\p{L}|\d\.\d+\.\d))(?=\S*(?:[-_./:]\w|\d))[\p{L}\p{N}*/][\p{L}\p{N}_./:*-]*[\p{L}\p{N}]/u;
const PLAIN_WORDS = /^\p{L}+(?: \p{L}+){0,5}/u;
const BETWEEN_ITEMS = /^(?:\s*[,/]\s*(?:and\s+)?|\s+(?:and|&|\+)\s+)/;
const NAMING = /^(called|named|titled)$/;
/** The sentence goes on, as in "a campaign pointing to" and "a campaign promoting tea". */
const GOING_ON = /^\p{Ll}{3,}(?:ing|ed) (?!in |with |and )/u;
const PERSON = /\b(employee|person|user|colleague|hire|customer|contact|member|who)\b/i;
/** What follows a name that opens a sentence, and seldom any other capitalised word. */
const AS_SUBJECT = /^(?:['’]s\b| (?:is|has|was|will|left|quit|from|\p{Ll}+(?:ed|s))\b)/u;
const AS_PLACE = /\b(?:in|into|at|from|on|the|team|as an?|joins|joining) (?:\p{Lu}\p{L}+ )?$/u;

/** `formed`: quoted, capitalised or an identifier. `plain`: any words that the capsule does not use itself. */
type Form = 'formed' | 'plain';
type Search = (prompt: PromptText, question: Question, all: readonly Question[]) => Mention[] | undefined;

/** The surest first. Each is tried for every question before the next, so that a weak find cannot take a strong one's place. */
const SEARCHES: Search[] = [
  (prompt, question, all) => afterCue(prompt, question, all, 'formed'),
  onlyQuotation,
  beforeNoun,
  listBeforeNoun,
  onlyPerson,
  // In "a new hire arriving soon", the word after the cue is what the person does.
  (prompt, question, all) =>
    afterCue(prompt, question, all, 'plain')?.filter(
      ({ value }) => !isForPerson(question) || !value.split(' ').some(isEnglish),
    ),
];

/** Texts and lists, which have no form of their own. */
export function* cuedNames(
  prompt: PromptText,
  questions: readonly Question[],
  all: readonly Question[],
): Generator<[Question, Json]> {
  const open = new Set(
    questions.filter(
      ({ type, extract }) =>
        (type === 'text' || type === 'long_text' || type === 'list') && !(extract?.pattern ?? extract?.name_after),
    ),
  );
  for (const search of SEARCHES) {
    for (const question of open) {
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
  return cuesOf(question, all)
    .flatMap((cue) =>
      prompt
        .find(cue)
        .map((span) => (prompt.isNegated(span) ? [] : itemsAfter(prompt, span, question, form, NAMING.test(cue)))),
    )
    .find((items) => items.length > 0);
}

function onlyQuotation(prompt: PromptText, question: Question, open: readonly Question[]): Mention[] | undefined {
  const free = prompt.quotations.filter((quotation) => prompt.isFree(quotation));
  const takers = open.filter(({ extract }) => extract?.quoted);
  return free.length === 1 && takers.length === 1 && takers[0] === question ? free : undefined;
}

/** "The payments database" answers `database_name`. */
function beforeNoun(prompt: PromptText, question: Question): Mention[] | undefined {
  const found = namesOf(question.id).flatMap((noun) =>
    prompt.find(noun).flatMap((span) => {
      const [, word = ''] = /\b(?:the|our) (\S+) $/i.exec(prompt.before(span)) ?? [];
      const name = { value: word, start: span.start - word.length - 1, end: span.start - 1 };
      return /^[\p{L}\p{N}][\p{L}\p{N}_.-]*$/u.test(word) && !prompt.isKnown(word) && prompt.isFree(name) ? [name] : [];
    }),
  );
  return found.length === 1 && question.type === 'text' ? found : undefined;
}

/** "With About, Shop and FAQ pages" answers `pages`. */
function listBeforeNoun(prompt: PromptText, question: Question): Mention[] | undefined {
  const [noun] = question.type === 'list' ? namesOf(question.id).flatMap((name) => prompt.find(name, 'exact')) : [];
  const opening = noun && /\bwith (?=[^.;:]*$)/i.exec(prompt.before(noun, 100));
  if (!noun || !opening) return undefined;
  const end = Math.max(0, noun.start - 100) + opening.index + 'with'.length;
  const items = itemsAfter(prompt, { start: end, end }, question, 'formed', true);
  return items.length > 1 && items.at(-1)?.end === noun.start - 1 ? items : undefined;
}

function isForPerson({ id, prompt }: Question): boolean {
  return PERSON.test(`${id.replaceAll('_', ' ')} ${prompt}`);
}

/** Where a person is asked for, and the prompt has one capitalised name that nothing else explains. */
function onlyPerson(prompt: PromptText, question: Question, all: readonly Question[]): Mention[] | undefined {
  if (question.type !== 'text' || !isForPerson(question)) return undefined;
  const names = mentions(prompt.plain, /\p{Lu}\p{Ll}+(?:-\p{Lu}\p{Ll}+)?(?![\p{L}\p{N}])/gu).filter((word) => {
    const opensSentence = /(^|[.!?:]\s+)$/.test(prompt.before(word, 4)) && isEnglish(word.value.toLowerCase());
    const isName =
      prompt.isFree(word) &&
      !prompt.isKnown(word.value) &&
      !/\p{L}$/u.test(prompt.before(word, 1)) &&
      !isAnothers(prompt, word, question, all) &&
      !AS_PLACE.test(prompt.before(word)) &&
      !/^ (?:team|office|department)\b/i.test(prompt.after(word));
    return (
      isName &&
      (!opensSentence ||
        (!/ly$/.test(word.value) && AS_SUBJECT.test(prompt.after(word).replace(/^ \p{Lu}\p{Ll}+/u, ''))))
    );
  });
  const [first, last = first] = names;
  if (!first || !last || names.length > 2 || (last !== first && last.start !== first.end + 1)) return undefined;
  // Half a name is a wrong one.
  if (
    /^[ -](?:(?:de|van|von|da|al) )?\p{Lu}['’]?\p{L}/u.test(prompt.after(last)) &&
    prompt.isFree({ start: last.end, end: last.end + 2 })
  )
    return undefined;
  return [{ start: first.start, end: last.end, value: prompt.text.slice(first.start, last.end) }];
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
      : extract?.cues?.some((each) => NAMING.test(each)) && !isForPerson(question));
  if (isPurpose) return [];
  let at = cue.end + link.length;
  for (let item = nameAt(prompt, at, form, isNaming); item; item = nameAt(prompt, at, form, true)) {
    items.push(item);
    const gap = BETWEEN_ITEMS.exec(prompt.after(item))?.[0];
    const wasLast = /and|&|\+/.test(prompt.text.slice(items.at(-2)?.end ?? item.start, item.start));
    if (type !== 'list' || !gap || wasLast) break;
    at = item.end + gap.length;
  }
  return items;
}

/** `isAnnounced`: a name is known to stand here, so it may be a word that the capsule uses too. */
function nameAt(prompt: PromptText, start: number, form: Form, isAnnounced = false): Mention | undefined {
  const quotation = prompt.quotations.find((each) => each.start === start);
  if (quotation) return prompt.isFree(quotation) ? quotation : undefined;
  const rest = prompt.text.slice(start, start + 200);
  if (/^\S*(@|:\/\/)/.test(rest)) return undefined;
  const [proper = '', identifier = ''] = [
    PROPER_NAME.exec(rest)?.[0].replace(/['’]s$/, ''),
    IDENTIFIER.exec(rest)?.[0],
  ];
  const plain = form === 'plain' ? plainName(prompt, rest, isAnnounced) : '';
  let value = (proper.length > identifier.length ? proper : identifier) || plain;
  // A name ends where another answer begins, as in "Mira Patel March 1, 2027".
  while (value && !prompt.isFree({ start, end: start + value.length })) value = value.replace(/\s*\S+$/, '');
  const isName =
    value !== '' &&
    (isMeaningful(value.toLowerCase()) || (isAnnounced && value === proper && value.length > 3)) &&
    (isAnnounced || /\W/.test(value) || !prompt.isKnown(value));
  return isName ? { value, start, end: start + value.length } : undefined;
}

/** Words up to a mark or an empty word. If a word of the capsule cuts them short, nobody can tell where they end. */
function plainName(prompt: PromptText, text: string, isAnnounced: boolean): string {
  const words = PLAIN_WORDS.exec(text)?.[0].split(' ') ?? [];
  const end = words.findIndex(
    (word, at) => !isMeaningful(word.toLowerCase()) || (at > 0 && /^(no|not|without|\p{L}+ly)$/u.test(word)),
  );
  const name = words.slice(0, end < 0 ? undefined : end);
  const isClear =
    name.length <= 4 &&
    (isAnnounced || !(name.some((word) => prompt.isKnown(word) || FILLERS.has(word)) || GOING_ON.test(text)));
  return isClear ? name.join(' ') : '';
}
