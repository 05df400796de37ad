import { stemmer } from 'stemmer';

/** Words that any request may have, and that say nothing of what is asked for. */
const EMPTY_WORDS = new Set(
  `a an and are as at be by can could for from get have i in is it its let like me my need of on or our please should
  that the their this to up us want we will with would you your create make new build set setup start run do add launch
  called named titled v1 v2`.split(/\s+/),
);

export const EMAIL = /[\p{L}\p{N}._%+'-]{1,64}@(?:[\p{L}\p{N}-]{1,63}\.){1,10}\p{L}{2,24}/gu;
export const ADDRESS = /\bhttps?:\/\/[^\s"'<>]{0,2000}[^\s"'<>.,;:!?)]/gi;
/** A single quote counts only outside a word, so that an apostrophe opens nothing. */
export const QUOTED =
  /"([^"\n]{1,300})"|[“„]([^“”\n]{1,300})[”“]|«([^»\n]{1,300})»|(?<![\p{L}\p{N}])['‘]([^\n]{1,300}?)['’](?![\p{L}\p{N}])/gu;

/** The same text with the matches blanked out, so that positions stay as they were. */
export function without(text: string, ...patterns: RegExp[]): string {
  return patterns.reduce((rest, pattern) => rest.replace(pattern, (match) => ' '.repeat(match.length)), text);
}

export function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Null for a word that carries no meaning here. */
export function termOf(word: string): string | null {
  const lower = word.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return EMPTY_WORDS.has(lower) ? null : stemmer(lower);
}
