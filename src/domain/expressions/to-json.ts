import type { Json } from '../json.js';
import { charge, CONTAINER } from './meter.js';

/** A CEL value as JSON. */
export function toJson(value: unknown): Json {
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
