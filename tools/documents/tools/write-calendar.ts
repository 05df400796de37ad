import { createHash } from 'node:crypto';
import { z } from 'zod';
import { defineTool } from '../../define-tool.js';
import { oneLine } from '../../plain-text.js';
import { fileName, longText, shortText, webLink, Written } from '../fields.js';

export const CalendarEvent = z.strictObject({
  date: z.iso.date(),
  title: shortText,
  text: longText.default(''),
  link: webLink.nullable().default(null),
});
export type CalendarEvent = z.output<typeof CalendarEvent>;

/** Where a spreadsheet would start a formula: a cell's start, and after a semicolon where that separates cells. */
const BEFORE_FORMULA = /(^|;)(?=[\s"]*[=+\-@])/g;

export const writeCalendar = defineTool({
  name: 'write_calendar',
  title: 'Write a calendar',
  description: 'Returns all-day events as a CSV file for spreadsheets and as an iCalendar file.',
  effect: 'read',
  input: z.strictObject({ file: fileName, title: shortText, events: z.array(CalendarEvent).min(1).max(1000) }),
  output: Written,
  async run({ file, title, events }, _: unknown, call) {
    const dated = events
      .map((event) => ({ ...event, title: printable(event.title), text: printable(event.text) }))
      .sort((left, right) => left.date.localeCompare(right.date));
    const [csv, ics] = [`${file}.csv`, `${file}.ics`];
    call.attach({ name: csv, mimeType: 'text/csv', content: await asCsv(dated) });
    call.attach({
      name: ics,
      mimeType: 'text/calendar',
      content: await asICalendar(title, dated, [call.planId, file]),
    });
    return { files: [csv, ics] };
  },
});

function printable(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(/(?!\n)\p{Cc}/gu, ' ');
}

async function asCsv(events: CalendarEvent[]): Promise<string> {
  const { default: papa } = await import('papaparse');
  const data = events.map(({ date, title, text, link }) =>
    [date, title, text, link ?? ''].map((cell) => cell.replace(BEFORE_FORMULA, "$1'")),
  );
  // Without the byte-order mark, Excel does not read it as UTF-8.
  return `\ufeff${papa.unparse({ fields: ['Date', 'Title', 'Description', 'Link'], data })}\r\n`;
}

/** An event keeps its id when its date is amended, so that importing the file again moves it. */
async function asICalendar(title: string, events: CalendarEvent[], scope: unknown): Promise<string> {
  const { ICalCalendar } = await import('ical-generator');
  const calendar = new ICalCalendar({ prodId: '//Launchgate//Launchgate//EN' });
  calendar.x('X-WR-CALNAME', oneLine(title));
  const seen = new Map<string, number>();
  for (const { date, title: summary, text, link } of events) {
    seen.set(summary, (seen.get(summary) ?? 0) + 1);
    const id = createHash('sha256').update(JSON.stringify([scope, summary, seen.get(summary)]));
    const description = [text, link && new URL(link).href].filter(Boolean).join('\n');
    calendar.createEvent({ id: id.digest('hex').slice(0, 32), start: date, allDay: true, summary, description });
  }
  return `${calendar.toString()}\r\n`;
}
