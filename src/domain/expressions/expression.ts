import type { ParseResult } from '@marcbachmann/cel-js';
import type { Json, JsonObject } from '../json.js';
import { LIMITS } from '../limits.js';
import { RecentMap } from '../recent-map.js';
import { messageOf } from '../refusal.js';
import { clipped, suggestion } from '../wording.js';
import { instrumented, written } from './environment.js';
import { charge, CONTAINER, ExpressionError, metered } from './meter.js';
import { functionsIn, instrument, referenceOf, referencesIn, type Reference } from './syntax.js';

const parsed = new RecentMap<string, Expression>(10_000);
const FUNCTIONS = new Set(written.getDefinitions().functions.map(({ name }) => name));
const PLANNED_HELPERS =
  'replace regex_extract to_json from_json from_csv url_encode sql_literal sql_ident date_add date_format files'.split(
    ' ',
  );

/** One CEL expression, with a bound on what evaluating it may cost. */
export class Expression {
  readonly references: readonly Reference[];
  /** It only names a value, and does nothing with it. */
  readonly isBare: boolean;
  private readonly program: ParseResult;

  private constructor(readonly source: string) {
    if (source.length > LIMITS.expressionCharacters) {
      throw new Error(`an expression may have at most ${LIMITS.expressionCharacters} characters`);
    }
    if (source.trimStart().startsWith('${{')) throw new Error('this is an expression already; leave out ${{ and }}');
    const { ast } = written.parse(source);
    // Checked on what was written, so that an expression cannot call the meter's own functions.
    for (const name of functionsIn(ast).filter((each) => !FUNCTIONS.has(each))) {
      if (PLANNED_HELPERS.includes(name)) throw new Error(`${name}() is not supported by this version of Launchgate`);
      throw new Error(`unknown function "${name}"${suggestion(name, FUNCTIONS)}`);
    }
    this.references = referencesIn(ast);
    this.isBare = referenceOf(ast) !== undefined;
    this.program = instrumented.parse(instrument(ast));
    const { error } = this.program.check();
    if (error) throw error;
  }

  static parse(source: string): Expression {
    return parsed.obtain(source, () => naming(source, () => new Expression(source)));
  }

  evaluate(scope: JsonObject): Json {
    return naming(this.source, () => metered(() => toJson(this.program(scope))));
  }

  holds(scope: JsonObject): boolean {
    return asCondition(this.evaluate(scope), this.source);
  }
}

/** An unanswered question reads as null, and a condition on it is false. */
export function asCondition(value: Json, source: string): boolean {
  if (typeof value === 'boolean' || value === null) return value === true;
  throw new ExpressionError(`\`${clipped(source, 200)}\` must give true or false`);
}

function naming<T>(source: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    // The library's full message draws the instrumented text, which the author never wrote.
    const cause = error instanceof Error && 'summary' in error ? String(error.summary) : messageOf(error);
    throw new ExpressionError(
      `\`${clipped(source.trim(), 200)}\`: ${clipped(cause, 300)}`,
      error instanceof ExpressionError ? error.refusal : undefined,
    );
  }
}

function toJson(value: unknown): Json {
  charge(typeof value === 'string' ? 1 + value.length / 16 : typeof value === 'object' ? CONTAINER : 1);
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'bigint' && Number.isSafeInteger(Number(value))) return Number(value);
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  if (typeof value === 'number' || typeof value === 'bigint') throw new Error(`gives ${value}, which JSON cannot hold`);
  if (Array.isArray(value)) return value.map(toJson);
  if (value instanceof Date) return value.toISOString();
  if (typeof value === 'object' && [Object.prototype, null].includes(Object.getPrototypeOf(value) as object | null)) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, toJson(item)]));
  }
  throw new Error('must give text, a number, true or false, null, a list or a map');
}
