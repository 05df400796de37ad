import { textOf, walk, type Json, type JsonObject } from '../json.js';
import { RecentMap } from '../recent-map.js';
import { clipped } from '../wording.js';
import { Expression } from './expression.js';
import { ExpressionError } from './meter.js';
import type { Reference } from './syntax.js';

export const OPEN = '${{';
const parsed = new RecentMap<string, Template>(10_000);

/** Text of a capsule with `${{ … }}` in it. What an expression gives is never read as a template again. */
export class Template {
  readonly expressions: readonly Expression[];
  readonly references: readonly Reference[];

  private constructor(private readonly parts: readonly (string | Expression)[]) {
    this.expressions = parts.filter((part) => typeof part !== 'string');
    this.references = this.expressions.flatMap((expression) => expression.references);
  }

  static parse(text: string): Template {
    return text.includes(OPEN) ? parsed.obtain(text, () => new Template(split(text))) : new Template([text]);
  }

  /** The template that is exactly this expression. */
  static around(expression: string): string {
    return `${OPEN} ${expression.trim()} }}`;
  }

  /** A template that is exactly one expression keeps that expression's type. */
  render(scope: JsonObject): Json {
    const [only] = this.parts;
    if (this.parts.length === 1 && only instanceof Expression) return only.evaluate(scope);
    return this.renderText(scope);
  }

  renderText(scope: JsonObject): string {
    return this.parts.map((part) => (typeof part === 'string' ? part : inText(part, scope))).join('');
  }
}

/** What the templates anywhere in the value read. */
export function referencesOfValue(value: Json): Reference[] {
  return [...walk(value)].flatMap(([text]) => (typeof text === 'string' ? Template.parse(text).references : []));
}

function inText(expression: Expression, scope: JsonObject): string {
  const value = expression.evaluate(scope);
  if (value === null)
    throw new ExpressionError(`\`${clipped(expression.source, 200)}\` is null, and stands inside a text`);
  return textOf(value);
}

function split(text: string): (string | Expression)[] {
  const parts: (string | Expression)[] = [];
  let from = 0;
  for (let open = text.indexOf(OPEN); open >= 0; open = text.indexOf(OPEN, from)) {
    if (open > from && text[open - 1] === '$') {
      parts.push(text.slice(from, open - 1) + OPEN);
      from = open + OPEN.length;
      continue;
    }
    const close = closeOf(text, open + OPEN.length);
    if (close === undefined) throw new ExpressionError('${{ is never closed with }}; write $${{ for a literal ${{');
    parts.push(text.slice(from, open), Expression.parse(text.slice(open + OPEN.length, close).trim()));
    from = close + 2;
  }
  return [...parts, text.slice(from)].filter((part) => part !== '');
}

/** The `}}` that ends an expression: not one inside a string or a map of its own. */
export function closeOf(text: string, start: number): number | undefined {
  let depth = 0;
  let quote: string | undefined;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (quote) {
      if (character === '\\') at++;
      else if (character === quote) quote = undefined;
    } else if (character === '"' || character === "'") quote = character;
    else if (character === '{') depth++;
    else if (character === '}' && depth > 0) depth--;
    else if (text.startsWith('}}', at)) return at;
  }
  return undefined;
}
