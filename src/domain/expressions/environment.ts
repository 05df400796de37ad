import { Environment } from '@marcbachmann/cel-js';
import { fromCsv, fromJson } from './functions/data.js';
import { dateAdd, dateFormat } from './functions/dates.js';
import { slug } from './functions/slug.js';
import { sqlIdentifier, sqlLiteral } from './functions/sql.js';
import { replace, urlEncode } from './functions/text.js';
import { charge, chargeFor } from './meter.js';
import { firstMatch, matches } from './pattern.js';
import { toJson } from './to-json.js';

/** CEL as capsules and policies write it. */
export const written = new Environment({
  unlistedVariablesAreDyn: true,
  homogeneousAggregateLiterals: false,
  enableOptionalTypes: true,
  limits: { maxAstNodes: 20_000, maxDepth: 250, maxListElements: 5000 },
})
  .registerFunction('slug(string): string', slug)
  .registerFunction('replace(string, string, string): string', replace)
  .registerFunction(
    'regex_extract(string, string): dyn',
    (text: string, pattern: string) => firstMatch(pattern, text) ?? null,
  )
  .registerFunction('to_json(dyn): string', (value: unknown) => JSON.stringify(toJson(value)))
  .registerFunction('from_json(string): dyn', fromJson)
  .registerFunction('from_csv(string): dyn', fromCsv)
  .registerFunction('url_encode(string): string', urlEncode)
  .registerFunction('sql_literal(dyn): string', sqlLiteral)
  .registerFunction('sql_ident(string): string', sqlIdentifier)
  .registerFunction('date_add(string, string): string', dateAdd)
  .registerFunction('date_format(string, string): string', dateFormat);

// JSON numbers are doubles and CEL's literals are ints; people mix them without knowing.
const ARITHMETIC: Record<string, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => left % right,
};
for (const [operator, apply] of Object.entries(ARITHMETIC)) {
  const mixed = (left: number | bigint, right: number | bigint): number => apply(Number(left), Number(right));
  written.registerOperator(`double ${operator} int: double`, mixed);
  written.registerOperator(`int ${operator} double: double`, mixed);
  if (operator === '%') written.registerOperator('double % double: double', mixed);
}

function sizeOf(value: unknown): number {
  if (typeof value === 'string') return value.length / 16;
  if (Array.isArray(value)) return value.length;
  return typeof value === 'object' && value !== null ? Object.keys(value).length : 0;
}

/** The same, with the functions that `instrument` puts into an expression. */
export const instrumented = written
  .clone({ limits: { maxAstNodes: 100_000, maxDepth: 1000, maxListElements: 5000 } })
  .registerFunction('_whole(dyn): dyn', chargeFor)
  // A question with no answer reads as null, and a condition on it is false.
  .registerFunction('_truth(dyn): dyn', (value: unknown) => value ?? false)
  .registerFunction('_each(dyn, double): dyn', (value: unknown, units: number) => {
    charge(1 + sizeOf(value) * units);
    return value;
  })
  .registerFunction('_matches(string, string): bool', (text: string, pattern: string) => matches(pattern, text))
  .registerFunction('_join(list, string): string', (items: unknown[], separator: string) => {
    charge((items.length * separator.length) / 16);
    if (items.some((item) => typeof item === 'object')) throw new Error('join() takes a list of texts or numbers');
    return items.join(separator);
  });
