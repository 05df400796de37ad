import { isObject, own, type Json, type Path } from '../domain/json.js';
import { clipped } from '../domain/wording.js';

export interface Difference {
  path: Path;
  /** In the style of a diff: `-` is what the test expects, and `+` what happened. */
  lines: string[];
}

const LONGEST = 300;

/**
 * A map matches if the keys that the test names do, and `null` matches what is absent. A list matches item by item.
 * `{ $contains: … }` matches a text that holds each of the words given, or a list that holds each of the items.
 */
export function differences(expected: Json, actual: Json | undefined, path: Path = []): Difference[] {
  const wanted = isObject(expected) ? own(expected, '$contains') : undefined;
  if (wanted !== undefined) {
    const missing = [wanted].flat().filter((part) => !holds(actual, part));
    const lines = [...missing.map((part) => `- something with ${show(part)}`), ...rows('+', actual)];
    return missing.length === 0 ? [] : [{ path, lines }];
  }
  if (isObject(expected) && isObject(actual)) {
    return Object.entries(expected).flatMap(([key, item]) => differences(item, own(actual, key), [...path, key]));
  }
  if (Array.isArray(expected) && Array.isArray(actual)) {
    if (expected.length !== actual.length) return [{ path, lines: aligned(expected, actual) }];
    return expected.flatMap((item, at) => differences(item, actual[at], [...path, at]));
  }
  if (expected === (actual ?? null)) return [];
  const areLong = typeof expected === 'string' && typeof actual === 'string' && (expected + actual).includes('\n');
  const lines = areLong
    ? aligned(expected.split('\n'), actual.split('\n'))
    : [...rows('-', expected), ...rows('+', actual)];
  return [{ path, lines }];
}

function matches(expected: Json, actual: Json | undefined): boolean {
  return differences(expected, actual).length === 0;
}

function holds(whole: Json | undefined, part: Json): boolean {
  if (Array.isArray(whole)) return whole.some((item) => matches(part, item));
  return typeof whole === 'string' && typeof part === 'string' && whole.includes(part);
}

/** Both lists as one, with each item that only one of them has marked. */
function aligned(expected: readonly Json[], actual: readonly Json[]): string[] {
  const lines: string[] = [];
  let from = 0;
  for (const item of expected) {
    const at = actual.findIndex((other, index) => index >= from && matches(item, other));
    if (at < 0) lines.push(`- ${show(item)}`);
    else
      lines.push(
        ...actual.slice(from, at + 1).map((other, index) => `${from + index < at ? '+' : ' '} ${show(other)}`),
      );
    from = Math.max(from, at + 1);
  }
  return [...lines, ...actual.slice(from).map((other) => `+ ${show(other)}`)];
}

function rows(mark: string, value: Json | undefined): string[] {
  const items = Array.isArray(value) && value.some(isObject) ? value : [value];
  return items.map((item) => `${mark} ${show(item)}`);
}

function show(value: Json | undefined): string {
  return value === undefined ? '(nothing)' : clipped(JSON.stringify(value), LONGEST);
}
