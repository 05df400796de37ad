import type { z } from 'zod';
import type { Options, Question, QuestionType } from '../capsule/schema.js';
import { ExpressionError, metered } from '../expressions/meter.js';
import { matches } from '../expressions/pattern.js';
import { isObject, parseJson, textOf, type Json } from '../json.js';
import { clipped, counted, listed } from '../wording.js';
import { readDate } from './read-date.js';
import { readNumber } from './read-number.js';
import type { Reading } from './reading.js';

/** A question whose options are known. */
export type Askable = Omit<Question, 'options'> & { options?: z.infer<typeof Options> };
export type Option = { value: string | number | boolean; label: string };

export function optionsOf({ options = [] }: Pick<Askable, 'options'>): Option[] {
  return options.map((option) =>
    typeof option === 'object'
      ? { value: option.value, label: option.label ?? String(option.value) }
      : { value: option, label: String(option) },
  );
}

export function boundsOf({ type, min, max }: Askable): { min?: number; max?: number } {
  return type === 'rating' ? { min: min ?? 1, max: max ?? 5 } : { min, max };
}

/** Reads an answer as people type it. A value that it returns reads as itself again. A fault never repeats a secret. */
export function readAnswer(question: Askable, given: Json): Reading<Json> {
  if (given === null || (typeof given === 'string' && given.trim() === '')) {
    return question.required ? { fault: 'needs an answer' } : { value: null };
  }
  const { type } = question;
  const reading =
    type === 'list' || type === 'multi_select' ? readList(question, given) : readOne(type, question, given);
  if (reading.fault !== undefined) return reading;
  const fault = outOfBounds(question, reading.value) ?? offPattern(question, reading.value);
  return fault ? { fault } : reading;
}

type SingleType = Exclude<QuestionType, 'list' | 'multi_select'>;

const BOOLEANS = new Map([
  ...['yes', 'y', 'true', 'on', '1'].map((word) => [word, true] as const),
  ...['no', 'n', 'false', 'off', '0'].map((word) => [word, false] as const),
]);

const READERS: Record<SingleType, (text: string, question: Askable) => Reading<Json>> = {
  text: (value) => ({ value }),
  long_text: (text) => ({ value: text.replace(/\r\n?/g, '\n') }),
  secret: (value) => ({ value }),
  email: readEmail,
  url: (value) =>
    /^[a-z][a-z0-9+.-]*:\/\/\S+$/i.test(value) && URL.canParse(value)
      ? { value }
      : { fault: 'write a whole address, such as https://example.com' },
  number: readNumber,
  rating: (text, question) => {
    const { max } = boundsOf(question);
    const reading = readNumber(text.replace(new RegExp(` ?(/|out of|of) ?${max}$`, 'i'), ''));
    return Number.isInteger(reading.value) ? reading : { fault: 'write a whole number' };
  },
  boolean: (text) => {
    const value = BOOLEANS.get(text.toLowerCase());
    return value === undefined ? { fault: 'answer yes or no' } : { value };
  },
  date: readDate,
  select: readOption,
};

function readOne(type: SingleType, question: Askable, given: Json): Reading<Json> {
  if (typeof given === 'object')
    return { fault: `takes one value, not ${isObject(given) ? 'a map' : 'a list or null'}` };
  return READERS[type](String(given).trim(), question);
}

function readEmail(text: string): Reading<string> {
  const address = (/<([^<>]*)>$/.exec(text.slice(-300))?.[1] ?? text).replace(/^mailto:/i, '');
  const isAddress = address.length <= 254 && /^[^\s@,;<>()"\\]+@([\p{L}\p{N}-]+\.)+[\p{L}\p{N}-]{2,}$/u.test(address);
  return isAddress ? { value: address } : { fault: 'write one email address, such as ops@example.com' };
}

function readOption(text: string, question: Askable): Reading<Json> {
  const options = optionsOf(question);
  const exact = options.find(({ value }) => String(value) === text);
  if (exact) return { value: exact.value };
  const fold = (name: string): string => name.normalize('NFKC').toLowerCase();
  const typed = fold(text);
  const [found, other] = options.filter(({ value, label }) => fold(String(value)) === typed || fold(label) === typed);
  if (found && other)
    return { fault: `"${text}" could be ${found.value} or ${other.value}; write the one that you mean` };
  if (found) return { value: found.value };
  const known = listed(options.map(({ value }) => String(value)));
  return { fault: `${JSON.stringify(clipped(text, 60))} is not an option; choose from: ${known}` };
}

function readList(question: Askable, given: Json): Reading<Json> {
  const isSelect = question.type === 'multi_select';
  const isOneOption = isSelect && typeof given === 'string' && readOption(given.trim(), question).fault === undefined;
  const items = Array.isArray(given) ? given : typeof given === 'string' && !isOneOption ? splitList(given) : [given];
  const values: Json[] = [];
  for (const item of isSelect ? new Set(items) : items) {
    const reading = readOne(isSelect ? 'select' : 'text', question, item);
    if (reading.fault !== undefined) return reading;
    if (reading.value !== '') values.push(reading.value);
  }
  return { value: isSelect || question.unique ? [...new Set(values)] : values };
}

/** A JSON list, or one item on each line, or else between commas; quotes keep a comma inside an item. */
function splitList(text: string): Json[] {
  const trimmed = text.trim();
  const json = parseJson(trimmed);
  if (Array.isArray(json)) return json;
  const items = /[\r\n]/.test(trimmed)
    ? trimmed.split(/[\r\n]+/).map((line) => line.replace(/,\s?$/, ''))
    : [...trimmed.matchAll(/\s*(?:"([^"]{0,1000})"\s*(?:,|$)|([^,]+))/g)].map(
        ([, quoted, plain]) => quoted ?? plain ?? '',
      );
  return items.filter((item) => item.trim() !== '');
}

function outOfBounds(question: Askable, value: Json): string | undefined {
  const { min, max } = boundsOf(question);
  if (question.type === 'select' || question.type === 'date' || typeof value === 'boolean') return undefined;
  const size = typeof value === 'number' ? value : [...(value as string | Json[])].length;
  const must = (side: string, bound: number): string =>
    typeof value === 'number'
      ? `must be at ${side} ${bound}`
      : `must have at ${side} ${counted(bound, Array.isArray(value) ? 'item' : 'character')}`;
  if (min !== undefined && size < min) return must('least', min);
  return max !== undefined && size > max ? must('most', max) : undefined;
}

function offPattern({ pattern, help }: Askable, value: Json): string | undefined {
  if (pattern === undefined) return undefined;
  try {
    const fits = metered(() => [value].flat().every((item) => matches(pattern, textOf(item))));
    return fits ? undefined : `must match ${pattern}${help ? ` (${help})` : ''}`;
  } catch (error) {
    if (error instanceof ExpressionError) return 'is too long to be checked against its pattern';
    throw error;
  }
}
