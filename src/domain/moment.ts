import { DateTime } from 'luxon';
import type { Reading } from './intake/reading.js';
import type { Json } from './json.js';
import { clipped } from './wording.js';

const MOMENT =
  /^(?<day>\d{4}-\d\d-\d\d)(?:[T ]+(?<time>\d\d:\d\d(?::\d\d(?:\.\d+)?)?))? *(?:(?<offset>Z|[+-]\d\d(?::?\d\d)?)|\[?(?<zone>UTC|[a-z_]+\/[\w/+-]+)\]?)?$/i;
const HOW = 'write a date such as 2026-12-25, or a time with its zone, such as 2026-12-25 17:00 Europe/Berlin';

/** A date, or a time with its zone, as an instant in UTC. A date alone begins at midnight UTC. */
export function readMoment(value: Json): Reading<string> {
  const quoted = clipped(JSON.stringify(value), 100);
  const { day, time, offset, zone } = (typeof value === 'string' && MOMENT.exec(value.trim())?.groups) || {};
  if (!day) return { fault: `${quoted} is not a time; ${HOW}` };
  if (time && !offset && !zone)
    return { fault: `${quoted} has no zone; add Z, an offset or a name such as Europe/Berlin` };
  const moment = DateTime.fromISO(`${day}T${time ?? '00:00'}${offset ?? ''}`, { zone: zone ?? 'utc' });
  if (moment.isValid) return { value: moment.toJSDate().toISOString() };
  return {
    fault:
      moment.invalidReason === 'unsupported zone' ? `there is no zone "${zone}"` : `there is no such time as ${quoted}`,
  };
}
