import { LIMITS } from './limits.js';

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };
export type Path = readonly (string | number)[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Never finds `constructor` and the like on the prototype. */
export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Text as it is, and anything else as JSON. */
export function textOf(value: Json): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

export function mapValues<T, U>(record: Record<string, T>, map: (value: T, key: string) => U): Record<string, U> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));
}

export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  let value = root;
  for (const key of path) {
    if (Array.isArray(value)) value = typeof key === 'number' ? value[key] : undefined;
    else value = isObject(value) ? own(value, String(key)) : undefined;
  }
  return value;
}

/** Every value below `root`, parents first. */
export function* walk(root: Json, path: Path = []): Generator<[Json, Path]> {
  // With a stack of its own: nested generators hand each value up through every level.
  const stack: [Json, Path][] = [[root, path]];
  for (let next = stack.pop(); next; next = stack.pop()) {
    yield next;
    const [value, at] = next;
    const entries = Array.isArray(value) ? [...value.entries()] : isObject(value) ? Object.entries(value) : [];
    for (const [key, item] of entries.reverse()) stack.push([item, [...at, key]]);
  }
}

/** Undefined for text that is not JSON, or that nests too deep to be walked. */
export function parseJson(text: string): Json | undefined {
  try {
    const value = JSON.parse(text) as Json;
    return nestsDeeperThan(value, LIMITS.jsonDepth) ? undefined : value;
  } catch {
    return undefined;
  }
}

export function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((item) => nestsDeeperThan(item, levels - 1));
}
