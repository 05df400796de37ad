import Papa from 'papaparse';
import { parseJson, type Json, type JsonObject } from '../../json.js';
import { charge } from '../meter.js';

export function fromJson(text: string): Json {
  charge(text.length / 4);
  const value = parseJson(text);
  if (value === undefined) throw new Error('from_json() was given text that is not JSON, or nests too deep');
  return value;
}

/** A map for each row, by the names in the first. Every value stays text. */
export function fromCsv(text: string): JsonObject[] {
  charge(text.length / 2);
  const { data, errors } = Papa.parse<string[]>(text.replace(/\r\n?/g, '\n'), {
    skipEmptyLines: 'greedy',
    delimitersToGuess: [',', ';', '\t'],
  });
  const broken = errors.find(({ type }) => type === 'Quotes');
  if (broken)
    throw new Error(
      `row ${(broken.row ?? 0) + 1} of the CSV has a quote that is not closed, or stands in the wrong place`,
    );
  const [names = [], ...rows] = data.map((row) => row.map((cell) => cell.trim()));
  if (new Set(names).size < names.length) throw new Error("the CSV's first row names a column twice");
  return rows.map((row, at) => {
    if (row.length !== names.length)
      throw new Error(`row ${at + 2} of the CSV has ${row.length} values, and its first row ${names.length}`);
    return Object.fromEntries(names.map((name, column) => [name, row[column] ?? '']));
  });
}
