import type { Question } from '../../domain/capsule/schema.js';
import { isEnglish } from '../language/english.js';
import { ACTION_WORDS, isCommon, termOf } from '../language/terms.js';
import { FILLERS, GENERIC_NOUNS } from '../language/vocabulary.js';
import { namesOf } from './cues.js';
import type { Mention, PromptText, Span } from './prompt-text.js';

const NAME = String.raw`[\p{L}\p{N}](?:[\p{L}\p{N}_./-]*[\p{L}\p{N}])?`;
const LINK = /^:? +(?:(?:called|named) +)?(?:(?:the|my|our) +)?/i;
const NAME_OR_QUOTATION = new RegExp(String.raw`^(["'\x60“‘]?)(${NAME})`, 'u');
const NEXT_WORD = /^ +([\p{L}\p{N}]+)/u;
const NEXT_ITEM = /^(?:, *|,? +(?:and|or|&) +)/i;
/** Below the first line, and from an arrow on, is pasted matter. */
const END_OF_REQUEST = /[\n>→]|$/;

/** The one-word names that follow a phrase of `name_after`, such as shop in "audit shop" and "audit the shop repository". */
export function subjectsIn(prompt: PromptText, { id, extract }: Question): Mention[] {
  const end = prompt.text.search(END_OF_REQUEST);
  const cues = (extract?.name_after ?? []).flatMap((cue) => prompt.find(cue, 'exact'));
  return cues
    .flatMap((cue) => {
      const link = LINK.exec(prompt.after(cue))?.[0];
      const first = link === undefined ? undefined : subjectAt(prompt, cue.end + link.length, cues);
      // In "a diagram: user, app, database" a colon opens a list, and is no label.
      const isLabel = namesOf(id)
        .map(termOf)
        .includes(termOf(prompt.text.slice(cue.start, cue.end).toLowerCase()));
      if (first && link?.includes(':') && !isLabel && isEnglish(first.value) && prompt.after(first).startsWith(','))
        return [];
      const gap = first && NEXT_ITEM.exec(prompt.after(first))?.[0];
      const second = first && gap ? subjectAt(prompt, first.end + gap.length, cues) : undefined;
      // In "audit shop and list the worst" more follows the word, which is then a verb.
      const isRival = second && !NEXT_WORD.test(prompt.after(second));
      return first ? [first, ...(isRival ? [second] : [])] : subjectBefore(prompt, cue, cues);
    })
    .filter((name) => name.end <= end);
}

/** "The shop repository", where the phrase is a noun. */
function subjectBefore(prompt: PromptText, cue: Span, cues: readonly Span[]): Mention[] {
  const [, word] = /\b(?:the|my|our) (\S+) $/i.exec(prompt.before(cue)) ?? [];
  const isNoun =
    /^\p{L}+$/u.test(prompt.text.slice(cue.start, cue.end)) &&
    !isCommon(prompt.text.slice(cue.start, cue.end).toLowerCase());
  const name = word && isNoun ? subjectAt(prompt, cue.start - word.length - 1, cues) : undefined;
  return name ? [name] : [];
}

function subjectAt(prompt: PromptText, at: number, cues: readonly Span[]): Mention | undefined {
  const [, quote, value] = NAME_OR_QUOTATION.exec(prompt.text.slice(at, at + 300)) ?? [];
  if (!value) return undefined;
  const start = at + (quote?.length ?? 0);
  const name = { value, start, end: start + value.length };
  if (!prompt.isFree(name) || /^(?:@|:[/\\])/.test(prompt.after(name))) return undefined;
  if (quote) return /^["'`”’]/.test(prompt.after(name)) ? name : undefined;
  const next = NEXT_WORD.exec(prompt.after(name))?.[1];
  // "The login flow" names no login.
  const standsAlone = !next || isFiller(next) || cues.some((cue) => cue.start === name.end + 1);
  // With nothing to act on, "deploy" is no verb, and with no article it is no ordinary noun.
  const hasArticle = /\b(?:the|my|our) +$/i.test(prompt.before(name));
  const isBareVerb = !next && ACTION_WORDS.has(value) && !hasArticle;
  const isName = isBareVerb && !cues.some((cue) => cue.start === start);
  const isWord =
    !isName &&
    /^\p{L}+$/u.test(value) &&
    (prompt.isKnown(value) || prompt.usual.has(value.toLowerCase()) || prompt.isSlip(value) || isFiller(value));
  // "The network" is a thing, and "the network repository" a name. What a colon or an apostrophe follows is a heading or an owner.
  const isNamed =
    next !== undefined &&
    ((GENERIC_NOUNS.has(next) && !/^ \w+ \p{L}+(?:ing|s)\b/u.test(prompt.after(name))) ||
      (!isCommon(next.toLowerCase()) && standsAlone));
  // Of "the mobile app repo", one word would be half the name.
  if (
    next &&
    GENERIC_NOUNS.has(next) &&
    cues.some(({ start }) => start === name.end + next.length + 2) &&
    /^\p{L}+$/u.test(value) &&
    !/^(?:git|code|source)/.test(next)
  )
    return undefined;
  const isThing =
    /^\p{L}+$/u.test(value) &&
    !isNamed &&
    (hasArticle || /^(?:['’]s|: +\p{L}| ?(?:[-=]{0,3}>|→))/u.test(prompt.after(name)));
  return standsAlone && !isWord && !isThing && /\p{L}/u.test(value) ? name : undefined;
}

/** General English, or an adverb such as "thoroughly". */
function isFiller(word: string): boolean {
  const lower = word.toLowerCase();
  return (
    isCommon(lower) ||
    FILLERS.has(lower) ||
    GENERIC_NOUNS.has(lower) ||
    /(?:ful|ough|al|ent|ep|ef|per|te|ve)ly$/.test(lower)
  );
}
