// Names that stand before the noun by which their question is known.
import type { Question } from '../../domain/capsule/schema.js';
import { isCommon } from '../language/terms.js';
import { FILLERS } from '../language/vocabulary.js';
import { namesOf } from './cues.js';
import { isTitle } from './expected.js';
import { mentions, type Mention, type PromptText } from './prompt-text.js';

const BEFORE_A_NOUN =
  /(?:\b[Tt]he|\b[Oo]ur|['’]s|\d[,:](?= \p{Lu})) ((?:\p{Lu}\S* (?:(?:an?|of|the|to|and|&) )?){1,3}[\p{Lu}\d]\S*|(?:\p{Ll}+ )?\S+) $/u;
const AS_NOUN = /(?<=\b(?:[Ww]ith|[Uu]se|using|and) )([\p{L}\p{N}][\w.-]*) as (?:the|its|their|his|her) $/u;
const ONE_ITEM = String.raw`(?:\p{Lu}[\p{L}\p{N}]*(?: \p{Lu}[\p{L}\p{N}]*)+|[\p{L}\p{N}][\p{L}\p{N}_./-]*)`;
const LISTED = new RegExp(
  String.raw`\b(?:[Tt]he|[Oo]ur|with|[Aa]dd|[Pp]ut|[Nn]eed|[Ii]nclude|joins|joining|to|\p{L}+,(?= \p{Ll}+ $)|(?:(?:with|and|plus|include|[Pp]ut|[Aa]dd|that has|(?:should|and) have) an?|(?!an? )\p{Ll}+,?)(?= \p{Lu})) (${ONE_ITEM}(?:(?:, ${ONE_ITEM}){0,9},? (?:and|&) ${ONE_ITEM})?) $`,
  'u',
);
const LISTED_ITEM = new RegExp(String.raw`(?<!\S)(?!and )${ONE_ITEM}`, 'gu');
/** "A Facebook page" is not one of the things to be made. */
const ELSEWHERE = /^(?:facebook|instagram|linkedin|wikipedia|confluence|notion)$/i;

/** "The payments database" answers `database_name`, and "the Black Friday campaign" `campaign_name`. */
export function beforeNoun(prompt: PromptText, question: Question): Mention[] | undefined {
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

/** "With press as the subdomain" answers `subdomain`. */
export function asNoun(prompt: PromptText, question: Question): Mention[] | undefined {
  return (question.type === 'text' ? namesOf(question.id) : [])
    .flatMap((noun) => prompt.find(noun, 'exact'))
    .flatMap((span) => {
      const [said = '', value = ''] = AS_NOUN.exec(prompt.before(span)) ?? [];
      const start = span.start - said.length;
      const name = { value, start, end: start + value.length };
      return value && !isCommon(value) && prompt.isFree(name) ? [name] : [];
    });
}

/** "With About, Shop and FAQ pages" answers `pages`, and "the design and web teams" `teams`. */
export function listBeforeNoun(prompt: PromptText, question: Question): Mention[] | undefined {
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
    const isTail = items.length === 1 && /\p{Lu}\p{L}+,? and $/u.test(prompt.text.slice(Math.max(0, at - 40), at));
    return !isTail && items.every((item) => prompt.isFree(item) && isName(item)) ? items : [];
  });
}
