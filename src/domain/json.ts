import { z } from 'zod';

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };
export type Path = readonly (string | number)[];

/** For values that a JSON or YAML parser produced, so that walking them again would only cost time. */
export const JsonValue = z.unknown() as z.ZodType<Json, Json>;
export const JsonMap = z.record(z.string(), JsonValue);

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
  yield [root, path];
  if (Array.isArray(root)) for (const [index, item] of root.entries()) yield* walk(item, [...path, index]);
  else if (isObject(root)) for (const [key, item] of Object.entries(root)) yield* walk(item, [...path, key]);
}

export function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((item) => nestsDeeperThan(item, levels - 1));
}
