import { z } from 'zod';
import { parseJson, type Path } from './json.js';
import type { FieldError } from './refusal.js';
import { suggestion } from './wording.js';

/** Past this many, looking for more only costs time. */
export const MOST_FAULTS = 100;

export interface Position {
  file: string;
  line: number;
  column: number;
}

/** Something wrong at one place in a document. */
export interface Fault {
  path: Path;
  message: string;
  /** Set where the fault is in another file, which the value at `path` names. */
  at?: Position;
}

/** An object that refuses unknown keys, and names the nearest known one. */
export function closed<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<z.core.util.Writeable<Shape>, z.core.$strict> {
  const known = Object.keys(shape).filter((key) => !isRefused(shape[key]));
  const explain = (key: string): string => `unknown key ${JSON.stringify(key)}${suggestion(key, known)}`;
  return z.strictObject(shape, {
    error: (issue) => (issue.code === 'unrecognized_keys' ? issue.keys.map(explain).join('\n') : undefined),
  });
}

/** A key that is in a shape only to say what to write instead. */
function isRefused(schema: unknown): boolean {
  return schema instanceof z.ZodOptional && schema.unwrap() instanceof z.ZodNever;
}

const KINDS: Partial<Record<string, string>> = {
  string: 'text',
  array: 'a list',
  object: 'a map of keys and values',
  record: 'a map of keys and values',
  boolean: 'true or false',
  number: 'a number',
  int: 'a whole number',
};

/** zod's messages in the words of someone who writes YAML or JSON. */
export const plainMessages: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === 'invalid_value') {
    const values = issue.values.map(String);
    const given = typeof issue.input === 'string' ? issue.input : undefined;
    if (given === undefined) return `must be one of: ${values.join(', ')}`;
    return `unknown value ${JSON.stringify(given.slice(0, 100))}${suggestion(given, values)}`;
  }
  if (issue.code !== 'invalid_type') return undefined;
  if (issue.input === undefined) return 'is missing';
  return `must be ${KINDS[issue.expected] ?? issue.expected}${cureFor(issue.expected, issue.input)}`;
};

function cureFor(expected: string, input: unknown): string {
  if (input === null) return ', and is empty';
  if (expected === 'string' && typeof input !== 'object') return '; put it in quotes';
  const quoted = typeof input === 'string' ? parseJson(input) : undefined;
  return typeof quoted === expected && expected !== 'object' ? '; leave out the quotes' : '';
}

export function faultsOf(issues: readonly z.core.$ZodIssue[]): Fault[] {
  return issues.flatMap((issue) => {
    const path = issue.path.map((key) => (typeof key === 'number' ? key : String(key)));
    if (issue.code === 'invalid_key') return issue.issues.map(({ message }) => ({ path, message }));
    if (issue.code !== 'unrecognized_keys') return [{ path, message: issue.message }];
    const messages = issue.message.split('\n');
    return issue.keys.map((key, index) => ({ path: [...path, key], message: messages[index] ?? issue.message }));
  });
}

export type Checked<T> = { value: T; faults?: undefined } | { value?: undefined; faults: Fault[] };

export function checkShape<T>(schema: z.ZodType<T>, input: unknown): Checked<T> {
  const parsed = schema.safeParse(input, { error: plainMessages });
  return parsed.success ? { value: parsed.data } : { faults: faultsOf(parsed.error.issues) };
}

export function fieldErrors(faults: readonly Fault[], root: Path = []): FieldError[] {
  return faults.map(({ path, message }) => ({ field: [...root, ...path].join('.'), message }));
}
