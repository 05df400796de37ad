import { DATE, without, withoutValues } from '../language/values.js';
import { mentions, type Mention, type PromptText } from './prompt-text.js';

export interface Amount extends Mention {
  isMoney?: boolean;
  /** A unit of size or time that follows it. */
  unit?: string;
}

const WORDS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty'.split(
    ' ',
  );
const SCALES: Partial<Record<string, number>> = { k: 1e3, thousand: 1e3, m: 1e6, million: 1e6 };
const NUMBER = new RegExp(
  String.raw`(?:(?<![\p{L}\p{N}._/#-]|\d,)|(?<=\b(?:sev-?|p)))(?:\d{1,3}(?:[, ]\d{3}){1,5}|\d{1,15})(?:\.\d{1,9})?(?:[km]\b| (?:thousand|million)\b)?(?:(?=/(?:5|10)\b(?!/))|(?![.,:/-]?\d))|\b(?:${WORDS.join('|')}|single)\b`,
  'giu',
);
const MONEY_BEFORE = /(?:[$€£¥]|\b(?:usd|eur|gbp))\s?$/i;
const MONEY_AFTER = /^\s?(?:[$€£¥]|usd|eur|gbp|dollars?|euros?|pounds?|bucks|quid)/i;
/** Beside one of these, a number is only part of a larger one. */
const MORE_BEFORE = /\b(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|minus|half)(?: and| an?)?[ -]$/i;
const MORE_AFTER =
  /^[ -]?(?:hundred|thousand|dozen|million|billion|bn|mn|grand|and a half|one|two|three|four|five|six|seven|eight|nine)\b/i;
const UNIT =
  /^\s?([kmgt]i?b|(?:kilo|mega|giga|tera)bytes?|ms|secs?|seconds?|mins?|minutes?|hrs?|hours?|days?|weeks?|months?|years?)\b/i;
const MOST_NUMBERS = 40;

/** The numbers that can be read in only one way. */
export function numbersIn(prompt: PromptText): Amount[] {
  const written = mentions(without(withoutValues(prompt.text), [DATE]), NUMBER);
  return written.slice(0, MOST_NUMBERS).flatMap((mention) => {
    const [before, after] = [prompt.before(mention), prompt.after(mention)];
    const text = mention.value.toLowerCase();
    const [, digits = '', scale = ''] = /^([\d., ]*\d) ?(\w*)$/.exec(text) ?? [];
    const isMoney = MONEY_BEFORE.test(before) || MONEY_AFTER.test(after);
    // 1.500 is fifteen hundred in much of the world, and 5m may be minutes.
    const isAmbiguous = /^[1-9]\d{0,2}\.\d{3}$/.test(digits) || (scale === 'm' && !isMoney);
    // In "from 3 to 8" the first is what holds now, and in "4 out of 10" the second is the scale.
    const isBeside = (/\bfrom $/i.test(before) && /^(?: \p{L}+){0,2} to \w/u.test(after)) || /\bout of $/i.test(before);
    const isPronoun = text === 'one' && /^ of \p{L}/u.test(after);
    if (isBeside || isPronoun || isAmbiguous || MORE_BEFORE.test(before) || MORE_AFTER.test(after)) return [];
    // Inside an English sentence, a comma before three digits groups thousands.
    const value = digits
      ? Number(digits.replace(/[, ]/g, '')) * (SCALES[scale] ?? 1)
      : WORDS.indexOf(text.replace('single', 'one'));
    return [
      { ...mention, isMoney, unit: UNIT.exec(after)?.[1]?.toLowerCase(), value: String(Math.round(value * 1e6) / 1e6) },
    ];
  });
}
