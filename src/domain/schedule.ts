import { CronExpressionParser, type CronFieldCollection } from 'cron-parser';
import { DateTime, IANAZone } from 'luxon';
import { z } from 'zod';
import { durationSchema } from './duration.js';
import { Budget } from './gate/budget.js';
import { JsonMap } from './json-shapes.js';
import { messageOf } from './refusal.js';
import { ShortName } from './short-name.js';

/** How far back a firing that was missed is still put on the record. */
export const LONGEST_CATCH_UP = '7d';
const HOW = 'write five fields, such as "0 9 * * mon" for nine o\'clock on Mondays';
const MACRO = /^@(hourly|daily|weekly|monthly|yearly|annually)$/;
/** Temporal's calendars cannot say "last", "nearest", "nth" or "any". No name of a day or a month is matched. */
const BEYOND_CALENDARS = /#|(?<![a-z])[hlw](?![a-z])|lw/i;

export interface Timing {
  cron: string;
  time_zone: string;
}

export function fieldsOf(cron: string): CronFieldCollection {
  return CronExpressionParser.parse(cron).fields;
}

function faultIn(cron: string): string | undefined {
  if (!MACRO.test(cron) && ![5, 6].includes(cron.split(' ').length)) return HOW;
  if (BEYOND_CALENDARS.test(cron)) return '"L", "W", "H" and "#" are not supported';
  try {
    if (fieldsOf(cron).second.values.length > 1)
      return 'may fire at most once a minute; give one second, or five fields';
    return CronExpressionParser.parse(cron, { tz: 'UTC' }).hasNext() ? undefined : 'names no day that exists';
  } catch (error) {
    return `${messageOf(error)}; ${HOW}`;
  }
}

const Cron = z
  .string()
  .max(500)
  .overwrite((text) => text.trim().toLowerCase().replace(/\s+/g, ' '))
  .superRefine((cron, context) => {
    const message = faultIn(cron);
    if (message) context.addIssue({ code: 'custom', message });
  })
  .describe('Minute, hour, day of the month, month and day of the week; a sixth field in front is the second');

/** Temporal knows a zone only by its exact name. */
const TimeZone = z
  .string()
  .trim()
  .refine((zone) => /^(utc$|[a-z]+\/)/i.test(zone) && IANAZone.isValidZone(zone), {
    error: 'is not a time zone; write one such as Europe/Berlin, or UTC',
    abort: true,
  })
  .overwrite((zone) => {
    const known = new Intl.DateTimeFormat('en', { timeZone: zone }).resolvedOptions().timeZone;
    return known.toLowerCase() === zone.toLowerCase() || !/^[A-Z]\w*[a-z]\/[A-Z]/.test(zone) ? known : zone;
  });

export const ScheduleName = z
  .string()
  .trim()
  .regex(/^[a-z0-9][a-z0-9_-]{0,79}$/, { error: 'use up to 80 lower-case letters, digits, "-" and "_"' });

/** What a schedule is made of, over the API and in the configuration. */
export const SCHEDULE_FIELDS = {
  cron: Cron,
  time_zone: TimeZone,
  capsule: ShortName,
  prompt: z.string().trim().min(1).max(2000).describe("Each plan's prompt. Default: the schedule's name"),
  answers: JsonMap.describe('By question id. A question with no answer takes its default'),
  budget: Budget,
  overlap: z.enum(['skip', 'allow']).describe('Whether to make a plan while an earlier one has not ended'),
  catch_up: durationSchema(LONGEST_CATCH_UP).describe('How late a firing may still make its plan'),
};

export const SCHEDULE_DEFINITION = {
  ...SCHEDULE_FIELDS,
  time_zone: SCHEDULE_FIELDS.time_zone.default('UTC'),
  prompt: SCHEDULE_FIELDS.prompt.optional(),
  answers: SCHEDULE_FIELDS.answers.default({}),
  budget: SCHEDULE_FIELDS.budget.default({}),
  overlap: SCHEDULE_FIELDS.overlap.default('skip'),
  catch_up: SCHEDULE_FIELDS.catch_up.default('1h'),
};
export type ScheduleDefinition = z.infer<z.ZodObject<typeof SCHEDULE_DEFINITION>>;

/** Whether the local clock shows one of the schedule's times at this moment. */
export function firesAt({ cron, time_zone }: Timing, time: Date): boolean {
  const fields = fieldsOf(cron);
  const local = DateTime.fromJSDate(time, { zone: time_zone });
  const has = (field: { values: readonly unknown[] }, value: number): boolean => field.values.includes(value);
  const { dayOfMonth, dayOfWeek } = fields;
  const days = [has(dayOfMonth, local.day), has(dayOfWeek, local.weekday) || has(dayOfWeek, local.weekday % 7)];
  const isDay = dayOfMonth.isWildcard || dayOfWeek.isWildcard ? days.every(Boolean) : days.some(Boolean);
  return isDay && (['month', 'hour', 'minute', 'second'] as const).every((unit) => has(fields[unit], local[unit]));
}

/**
 * What tells one firing from another. Where the clocks go back, Temporal fires a set time at its first reading, its
 * second or both, depending on the zone; as in cron, these are one firing.
 */
export function firingKey({ cron, time_zone }: Timing, time: Date): string {
  const isEveryHour = fieldsOf(cron).hour.values.length === 24;
  const readings = isEveryHour ? [time] : DateTime.fromJSDate(time, { zone: time_zone }).getPossibleOffsets();
  return new Date(Math.min(...readings.map(Number))).toISOString();
}

export function firingsAfter(timing: Timing, after: Date, count: number): Date[] {
  const times = CronExpressionParser.parse(timing.cron, { tz: timing.time_zone, currentDate: after });
  const firings: Date[] = [];
  // The parser moves a time that does not exist to the next hour. The bound is for a schedule that has only such times.
  for (let looked = 0; firings.length < count && looked < count + 120; looked++) {
    const time = times.next().toDate();
    if (firesAt(timing, time) && firingKey(timing, time) === time.toISOString()) firings.push(time);
  }
  return firings;
}
