import type { ParseResult } from '@marcbachmann/cel-js';
import type { Json, JsonObject } from '../json.js';
import { LIMITS } from '../limits.js';
import { RecentMap } from '../recent-map.js';
import { messageOf } from '../refusal.js';
import { clipped, suggestion } from '../wording.js';
import { instrumented, written } from './environment.js';
import { ExpressionError, metered } from './meter.js';
import { functionsIn, instrument, referenceOf, referencesIn, type Reference } from './syntax.js';
import { toJson } from './to-json.js';

const parsed = new RecentMap<string, Expression>(10_000);
const FUNCTIONS = new Set([...written.getDefinitions().functions.map(({ name }) => name), 'files']);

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
      `\`${clipped(source.trim(), 200)}\`: ${clipped(cause, 300).replace(/: \u00a0$/, ': a no-break space; use plain spaces')}`,
      error instanceof ExpressionError ? error.refusal : undefined,
    );
  }
}
