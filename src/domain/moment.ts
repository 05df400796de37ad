import { DateTime } from 'luxon';
import type { Reading } from './intake/reading.js';
import type { Json } from './json.js';
import { clipped } from './wording.js';

const DAY = /(?<day>\d{4}-\d\d-\d\d)/;
const TIME = /(?:[T ](?<hour>\d\d?)(?<rest>:\d\d(?::\d\d(?:\.\d+)?)?))?/;
const ZONE = / ?(?<offset>Z|[+-]\d\d(?::?\d\d)?)? ?\[?(?<zone>UTC|[a-z_]+\/[\w/+-]+)?\]?/;
const MOMENT = new RegExp(`^${DAY.source}${TIME.source}${ZONE.source}$`, 'i');
const HOW = 'write a date such as 2026-12-25, or a time with its zone, such as 2026-12-25 17:00 Europe/Berlin';

/** A date, or a time with its zone, as an instant in UTC. A date alone begins at midnight UTC. */
export function readMoment(value: Json): Reading<string> {
  const quoted = clipped(JSON.stringify(value), 100);
  const text = typeof value === 'string' ? value.trim().replace(/\s+/g, ' ') : '';
  const { day, hour, rest = ':00', offset = '', zone } = MOMENT.exec(text)?.groups ?? {};
  if (!day) return { fault: `${quoted} is not a time; ${HOW}` };
  if (hour && !offset && !zone)
    return { fault: `${quoted} has no zone; add Z, an offset or a name such as Europe/Berlin` };
  const moment = DateTime.fromISO(`${day}T${(hour ?? '').padStart(2, '0')}${rest}${offset}`, { zone: zone ?? 'utc' });
  if (moment.invalidReason === 'unsupported zone') return { fault: `there is no zone "${zone}"` };
  // Instants are compared as text, so a year has four digits.
  if (!moment.isValid || moment.toUTC().year > 9999) return { fault: `there is no such time as ${quoted}` };
  return { value: moment.toJSDate().toISOString() };
}
