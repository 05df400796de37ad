import { stripVTControlCharacters, styleText } from 'node:util';
import { visible } from '../../domain/wording.js';

export type Style = Parameters<typeof styleText>[0];

/** Plain where standard output is no terminal, or NO_COLOR is set. */
export const styled = (style: Style, text: string): string => styleText(style, text, { stream: process.stdout });

/** What a requester or a tool wrote, so that it can move no cursor and forge no line. */
export function oneLine(value: unknown): string {
  return visible(typeof value === 'string' ? value : JSON.stringify(value ?? null));
}

/** The same for many lines, each behind a margin. */
export function block(value: unknown, margin = '  '): string {
  const text = typeof value === 'string' ? value : JSON.stringify(value ?? null, null, 2);
  return text
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => margin + visible(line.replaceAll('\t', '    ')))
    .join('\n');
}

/** For a command to copy. A step's id can hold an item of a list that a requester or a tool gave. */
export function shellWord(text: string): string {
  return /^[\w.@-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

export function table(rows: readonly (readonly string[])[], margin = ''): string {
  const widthOf = (cell = ''): number => stripVTControlCharacters(cell).length;
  const widths = (rows[0] ?? []).map((_, at) => rows.reduce((most, row) => Math.max(most, widthOf(row[at])), 0));
  const padded = (cell: string, at: number): string => cell + ' '.repeat((widths[at] ?? 0) - widthOf(cell));
  return rows.map((row) => (margin + row.map(padded).join('  ')).trimEnd()).join('\n');
}

export const heading = (...cells: string[]): string[] => cells.map((cell) => styled('dim', cell));

/** To the minute, in this machine's time zone. */
export function localTime(time: string): string {
  return new Date(time).toLocaleString('sv-SE', { dateStyle: 'short', timeStyle: 'short' });
}
