export const EMAIL = /[\p{L}\p{N}_][\p{L}\p{N}._%+'-]{0,63}@(?:[\p{L}\p{N}-]{1,63}\.){1,10}\p{L}{2,24}/gu;
export const ADDRESS = /\bhttps?:\/\/[^\s"'<>]{0,2000}[^\s"'<>.,;:!?)]/gi;
/** A single quote counts only outside a word, so that an apostrophe opens nothing. */
export const QUOTED =
  /"([^"\n]{1,300})"|`([^`\n]{1,300})`|[“„]([^“”\n]{1,300})[”“]|«([^»\n]{1,300})»|(?<![\p{L}\p{N}])['‘]([^\n]{1,300}?)['’](?![\p{L}\p{N}])/gu;
export const PATH = /(?<=^|[\s(])[~.]{0,2}\/[^\s,;]{0,500}[^\s,;.:?!]/g;
export const HOST =
  /(?<![\w.*-])(?:[\w*-]{1,63}\.){1,9}(?:com|org|net|io|dev|co|app|eu|uk|de|example|internal|test)\b/gi;
export const DOCUMENT = /(?<![\p{L}\p{N}_./~-])[\p{L}\p{N}_./~-]{1,200}\.(?:md|markdown|txt|rst|html?|pdf|docx?)\b/giu;

const PASSED_ON =
  /^((?:(?:(?:slack|chat|mail|email|note|pasted|forwarded) )?from [^"\n:]{1,30}|\p{L}+ (?:wrote|writes|says|said|asks|asked)[^"\n:]{0,20}|fwd?):\s)["“]([^"“”]{25,})["”]/iu;

const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\.?';
const DAY = String.raw`\d{1,2}(?:st|nd|rd|th)?`;
/** With its year: one without would be a guess. */
export const DATE = new RegExp(
  String.raw`\b(?:\d{4}[-/.]\d{1,2}[-/.]\d{1,2}|\d{1,2}[-/.]\d{1,2}[-/.]\d{4}|${DAY}[ -](?:of )?${MONTH},?[ -]\d{4}|${MONTH} ${DAY},? \d{4})\b`,
  'gi',
);

/** The same text with the matches blanked out, so that positions stay as they were. */
export function without(text: string, patterns: readonly RegExp[], blank = ' '): string {
  return patterns.reduce((rest, pattern) => rest.replace(pattern, (match) => blank.repeat(match.length)), text);
}

/** What is quoted, and addresses, are answers: a site called "Widget onboarding" is still a site. */
export function withoutValues(text: string, blank = ' '): string {
  return without(text, [ADDRESS, EMAIL, QUOTED], blank);
}

/** All that rules read of a prompt, which bounds the time that they take. A request that is passed on in quotes is no value. */
export function openingOf(prompt: string): string {
  return prompt.slice(0, 4000).toWellFormed().replace(PASSED_ON, '$1 $2 ');
}
