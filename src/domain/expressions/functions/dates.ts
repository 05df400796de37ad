import { DateTime } from 'luxon';

const UNITS = { s: 'seconds', m: 'minutes', h: 'hours', d: 'days', w: 'weeks', mo: 'months', y: 'years' } as const;
const AMOUNT = /^\s*([+-]?\d{1,6})\s*(mo|[smhdwy])\s*$/;
const DAY_ONLY = /^\d{4}-\d{2}-\d{2}$/;

/** A time keeps its own offset, and one without is UTC: the machine's zone never shows. */
function read(text: string): DateTime<true> {
  const time = DateTime.fromISO(text, { zone: 'utc', setZone: true, locale: 'en' });
  if (!time.isValid || !DAY_ONLY.test(text.slice(0, 10)))
    throw new Error('takes a date such as 2026-12-25, or a time such as 2026-12-25T09:00:00Z');
  return time;
}

/** A day stays a day, unless hours or less are added. */
export function dateAdd(text: string, amount: string): string {
  const [, count, unit] = AMOUNT.exec(amount) ?? [];
  if (!unit)
    throw new Error(
      `write the amount as a whole number and one of ${Object.keys(UNITS).join(', ')}, such as 7d or -1mo`,
    );
  const later = read(text).plus({ [UNITS[unit as keyof typeof UNITS]]: Number(count) });
  if (!(later.year >= 0 && later.year <= 9999)) throw new Error('gives a year past 9999 or before 0');
  return DAY_ONLY.test(text) && !/^[smh]$/.test(unit) ? later.toISODate() : later.toISO({ suppressMilliseconds: true });
}

export function dateFormat(text: string, format: string): string {
  if (format.length > 100) throw new Error('a format may have at most 100 characters');
  // These mean the week's year and a whole localised date here, and are nearly always a mistake.
  if (/YY|DD/.test(format.replace(/'[^']*'/g, ''))) throw new Error('write the year as yyyy and the day as dd');
  return read(text).toFormat(format);
}
