import { isObject, mapValues, type Json, type JsonObject } from '../json.js';

/** A value that needs an earlier step's result or a secret. `module` says whose `steps` it reads, if not its step's. */
export type Late = { $later: string; bind: JsonObject; module?: string };
export type SecretReference = { $secret: string };

const MARKER = /^\$+(later|secret)$/;

export function isLate(value: Json | undefined): value is Late {
  return isObject(value) && typeof value.$later === 'string';
}

export function isSecret(value: Json | undefined): value is SecretReference {
  return isObject(value) && typeof value.$secret === 'string';
}

export function isMarkerKey(key: string): boolean {
  return MARKER.test(key);
}

export function contains(value: Json, test: (part: Json) => boolean): boolean {
  if (test(value)) return true;
  return typeof value === 'object' && value !== null && Object.values(value).some((part) => contains(part, test));
}

export function isMarked(value: Json): boolean {
  return isObject(value) && (Object.hasOwn(value, '$later') || Object.hasOwn(value, '$secret'));
}

/** Data from outside gets one more `$` on those keys, so that a tool's result can never pose as a marker. */
export function escapeMarkers(value: Json): Json {
  if (Array.isArray(value)) return value.map(escapeMarkers);
  if (!isObject(value)) return value;
  return renameMarkers(mapValues(value, escapeMarkers), (key) => `$${key}`);
}

export function unescapeKeys(object: JsonObject): JsonObject {
  return renameMarkers(object, (key) => key.slice(1));
}

function renameMarkers(object: JsonObject, rename: (key: string) => string): JsonObject {
  if (!Object.keys(object).some(isMarkerKey)) return object;
  return Object.fromEntries(Object.entries(object).map(([key, item]) => [isMarkerKey(key) ? rename(key) : key, item]));
}
