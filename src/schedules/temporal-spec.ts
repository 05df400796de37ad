import { DAYS_OF_WEEK, MONTHS, type CalendarSpec, type ScheduleSpec } from '@temporalio/client';
import { fieldsOf, type Timing } from '../domain/schedule.js';

/**
 * As calendars, since Temporal reads a cron line in its own way: where both kinds of day are given it wants both to
 * hold, and cron either.
 */
export function specOf({ cron, time_zone }: Timing): ScheduleSpec {
  const { second, minute, hour, dayOfMonth, month, dayOfWeek } = fieldsOf(cron);
  const numbers = ({ values }: { values: readonly unknown[] }): number[] => values.map(Number);
  const time: CalendarSpec = {
    second: numbers(second),
    minute: numbers(minute),
    hour: numbers(hour),
    month: MONTHS.filter((_, index) => numbers(month).includes(index + 1)),
  };
  const byDate = { dayOfMonth: numbers(dayOfMonth) };
  const byWeekday = {
    dayOfWeek: DAYS_OF_WEEK.filter((_, index) => numbers(dayOfWeek).some((day) => day % 7 === index)),
  };
  const days = dayOfMonth.isWildcard || dayOfWeek.isWildcard ? [{ ...byDate, ...byWeekday }] : [byDate, byWeekday];
  return { calendars: days.map((day) => ({ ...time, ...day, comment: cron })), timezone: time_zone };
}
