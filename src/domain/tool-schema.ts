import { Ajv, type ErrorObject, type Options, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { RE2JS } from 're2js';
import { isMarked } from './expressions/markers.js';
import type { Json, JsonObject } from './json.js';
import { RecentMap } from './recent-map.js';
import { suggestion } from './wording.js';

/** A pattern that RE2 cannot run is left to the server, because JavaScript's engine can be made to stall. */
const regExp = Object.assign(
  (pattern: string) => {
    let program: RE2JS | undefined;
    try {
      program = RE2JS.compile(RE2JS.translateRegExp(pattern));
    } catch {
      program = undefined;
    }
    return { test: (text: string) => program?.matcher(text).find() ?? true, toString: () => pattern };
  },
  { code: 're2js' },
);

const OPTIONS: Options = {
  strict: false,
  allErrors: true,
  verbose: true,
  logger: false,
  meta: false,
  validateSchema: false,
  validateFormats: false,
  // Most validators run a few times, so tidying their code costs more than it saves.
  code: { regExp, optimize: false },
};
const JUDGES_WHOLE = new Set(['anyOf', 'oneOf', 'not', 'if', 'contains', 'enum', 'const', 'uniqueItems']);

const bySchema = new WeakMap<JsonObject, ValidateFunction | null>();
const byText = new RecentMap<string, ValidateFunction | null>(2000);

/** Null for a schema that cannot be compiled: its server is then the only judge. */
function validatorOf(schema: JsonObject): ValidateFunction | null {
  const known = bySchema.get(schema);
  if (known !== undefined) return known;
  const validator = byText.obtain(JSON.stringify(schema), () => {
    const { $schema: dialect, $async, ...rest } = schema;
    try {
      return new (typeof dialect === 'string' && dialect.includes('draft-0') ? Ajv : Ajv2020)(OPTIONS).compile(rest);
    } catch {
      return null;
    }
  });
  bySchema.set(schema, validator);
  return validator;
}

/** What a tool's schema has against a value. No message repeats the value, which may hold a secret. */
export function schemaFaults(schema: JsonObject, value: Json, { allowLate = false } = {}): string[] {
  const validate = validatorOf(schema);
  if (!validate || validate(value)) return [];
  const errors = validate.errors ?? [];
  const late = allowLate ? latePointers(value, '') : [];
  const holdsLate = new Set(late.flatMap(withAncestors));
  const undecided = errors.filter(
    ({ keyword, instancePath }) => JUDGES_WHOLE.has(keyword) && holdsLate.has(instancePath),
  );
  const excused = new Set([...late, ...undecided.map(({ instancePath }) => instancePath)]);
  const certain = errors.filter(
    ({ instancePath }) => !withAncestors(instancePath).some((pointer) => excused.has(pointer)),
  );
  return [...new Set(certain.slice(0, 10).map(explain))];
}

function withAncestors(pointer: string): string[] {
  return [pointer, ...[...pointer.matchAll(/\//g)].map(({ index }) => pointer.slice(0, index))];
}

function latePointers(value: Json, pointer: string): string[] {
  if (isMarked(value)) return [pointer];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    latePointers(item, `${pointer}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`),
  );
}

function explain({ instancePath, keyword, params, message, parentSchema }: ErrorObject): string {
  const field = instancePath.slice(1).replaceAll('/', '.');
  const below = (key: unknown): string => (field ? `${field}.${String(key)}` : String(key));
  if (keyword === 'required') return `"${below(params.missingProperty)}" is missing`;
  if (keyword === 'additionalProperties') {
    const known = Object.keys((parentSchema?.properties ?? {}) as object);
    return `"${below(params.additionalProperty)}" is unknown${suggestion(String(params.additionalProperty), known)}`;
  }
  const allowed = keyword === 'enum' ? `: ${JSON.stringify(params.allowedValues)}` : '';
  return `${field ? `"${field}"` : 'the whole'} ${message ?? 'is wrong'}${allowed}`;
}
