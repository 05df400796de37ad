import { expect, it } from '@jest/globals';
import { Expression } from '../../src/domain/expressions/expression.js';

const evaluate = (source, x = null) => Expression.parse(source).evaluate({ x });
const PEOPLE = [
  { name: 'Lee, Jo', code: '007' },
  { name: 'Zoë', code: '' },
];

it.each([
  ['replace(x, ".", "$&")', 'a.b.c', 'a$&b$&c'],
  ['regex_extract(x, "id=([0-9]+)")', 'made, id=42', '42'],
  ['regex_extract(x, "[0-9]+")', 'none', null],
  ['to_json({"n": 1, "x": x})', ['a"b'], '{"n":1,"x":["a\\"b"]}'],
  ['from_json(x).n + 1', '{"n": 1}', 2],
  ['from_csv(x)', 'name,code\n"Lee, Jo",007\nZoë,\n', PEOPLE],
  ['from_csv(x)', '\ufeffname; code\r\nLee, Jo;007\r\n\r\nZoë;\r\n;\r\n', PEOPLE],
  ['from_csv(x)', 'name\tcode\nLee, Jo\t007\nZoë\t', PEOPLE],
  ['from_csv(x)', 'name\nZoë', [{ name: 'Zoë' }]],
  ['from_csv(x)', '', []],
  ['url_encode(x)', "a b/c?d=é&'*", 'a%20b%2Fc%3Fd%3D%C3%A9%26%27%2A'],
  ['sql_literal(x)', "O'Hara", "'O''Hara'"],
  ['sql_literal(x)', "\\'; --", " E'\\\\''; --'"],
  ['[x, 1, -1.5, true].map(v, sql_literal(v))', null, ['NULL', '1', '(-1.5)', 'TRUE']],
  ['sql_ident(x)', 'a"b', '"a""b"'],
  ['date_add(x, "7d")', '2026-12-25', '2027-01-01'],
  ['date_add(x, "-1mo")', '2027-03-31', '2027-02-28'],
  ['date_add(x, "9h")', '2026-12-25', '2026-12-25T09:00:00Z'],
  ['date_add(x, "1d")', '2026-12-25T23:30:00+02:00', '2026-12-26T23:30:00+02:00'],
  ['date_format(x, "cccc, d LLLL yyyy")', '2026-12-25', 'Friday, 25 December 2026'],
])('%s of %j', (source, x, value) => {
  expect(evaluate(source, x)).toEqual(value);
});

it.each([
  ['replace(x, "", "y")', 'a', 'needs a text to look for'],
  ['replace(x, "a", x)', 'a'.repeat(100_000), 'too much work'],
  ['from_json(x)', 'Done.\n{"id": 1}', 'not JSON'],
  ['from_csv(x)', 'a,b\n1,2\n3', 'row 3 of the CSV has 1 values'],
  ['from_csv(x)', 'a,b\n"1,2', 'row 2 of the CSV has a quote'],
  ['from_csv(x)', 'a,a\n1,2', 'names a column twice'],
  ['sql_literal(x)', ['a'], 'takes text'],
  ['sql_ident(x)', 'é'.repeat(32), '1 to 63 bytes'],
  ['date_add(x, "soon")', '2026-12-25', 'such as 7d'],
  ['date_add(x, "1d")', '09:00', 'takes a date'],
  ['date_format(x, "YYYY-MM-DD")', '2026-12-25', 'write the year as yyyy'],
])('%s is refused (case %#)', (source, x, message) => {
  expect(() => evaluate(source, x)).toThrow(message);
});
