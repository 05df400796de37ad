import type { Reading } from './reading.js';

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const HOW = 'write a date such as 2026-12-25 or 25 Dec 2026';

function iso(year: string | number, month: string | number, day: string | number): string | undefined {
  const date = new Date(Date.UTC(Number(year), Number(month) - 1, Number(day)));
  const isReal = date.getUTCFullYear() === Number(year) && date.getUTCMonth() === Number(month) - 1;
  return isReal ? date.toISOString().slice(0, 10) : undefined;
}

function monthOf(name: string): number {
  return name.length < 3 ? 0 : MONTHS.findIndex((month) => month.startsWith(name)) + 1;
}

function readingsOf(text: string): (string | undefined)[] | undefined {
  const [first = '', second = '', year = '', ...rest] = text
    .toLowerCase()
    .replace(/^(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?\b/, '')
    .replace(/(?<=\d)(st|nd|rd|th)\b|\bof\b/g, '')
    .split(/[\s,./-]+/)
    .filter(Boolean);
  const isDay = (part: string): boolean => /^\d{1,2}$/.test(part);
  if (rest.length > 0) return undefined;
  if (/^\d{4}$/.test(first) && isDay(year)) return [iso(first, isDay(second) ? second : monthOf(second), year)];
  if (!/^\d{4}$/.test(year)) return undefined;
  if (isDay(first) && isDay(second)) return [iso(year, second, first), iso(year, first, second)];
  if (isDay(first) && monthOf(second)) return [iso(year, monthOf(second), first)];
  return monthOf(first) && isDay(second) ? [iso(year, monthOf(first), second)] : undefined;
}

export function readDate(text: string): Reading<string> {
  const readings = readingsOf(text);
  if (!readings) return { fault: HOW };
  const [value, other] = new Set(readings.filter((reading) => reading !== undefined));
  if (other) return { fault: `"${text}" could be ${value} or ${other}; write the one that you mean` };
  return value ? { value } : { fault: `there is no such day as "${text}"; ${HOW}` };
}
