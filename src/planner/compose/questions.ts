import type { Question } from '../../domain/capsule/schema.js';
import { slug } from '../../domain/expressions/functions/slug.js';
import { isObject, type Json, type JsonObject } from '../../domain/json.js';
import { clipped, labelOf } from '../../domain/wording.js';

export type WrittenQuestion = Partial<Question> & Pick<Question, 'id' | 'type'>;

const CEL_WORDS =
  /^(in|null|true|false|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;
const SECRET_NAME = /(^|_)(password|passphrase|secret|token|api_key|private_key|credentials?)$/;
const FORMATS: Partial<Record<string, Question['type']>> = {
  email: 'email',
  uri: 'url',
  url: 'url',
  date: 'date',
  password: 'secret',
};

/** An id for a tool's or an argument's name, which is not among `taken` and is added to it. */
export function freshId(name: string, taken: Set<string>): string {
  const words = slug(name.replace(/([a-z])([A-Z])/g, '$1 $2'))
    .replaceAll('-', '_')
    .slice(0, 80);
  const base = /^[a-z]/.test(words) && !CEL_WORDS.test(words) ? words : `the_${words}`;
  let id = base;
  for (let count = 2; taken.has(id); count++) id = `${base}_${count}`;
  taken.add(id);
  return id;
}

/** Text that a capsule must pass on as it is. */
export function asLiteral(value: Json): Json {
  return JSON.parse(JSON.stringify(value), (_, part: Json) =>
    typeof part === 'string' ? part.replaceAll('${{', () => '$${{') : part,
  ) as Json;
}

/** The schema without the `null` that an optional argument often allows. */
export function withoutNull(schema: JsonObject): JsonObject {
  const { anyOf, type } = schema;
  const branches = Array.isArray(anyOf) ? anyOf.filter(isObject).filter((branch) => branch.type !== 'null') : [];
  const types = Array.isArray(type) ? type.filter((each) => each !== 'null') : [];
  return { ...schema, ...(branches.length === 1 && branches[0]), ...(types.length === 1 && { type: types[0] }) };
}

/** The question that asks for an argument. Undefined for one that no answer can give, such as a list of objects. */
export function questionFor(id: string, name: string, schema: JsonObject, tool: string): WrittenQuestion | undefined {
  const shape = shapeOf(id, schema);
  if (!shape) return undefined;
  const { description, minimum, maximum, minLength, maxLength, minItems, maxItems } = schema;
  const bound = (...bounds: (Json | undefined)[]): number | undefined =>
    bounds.find((each): each is number => typeof each === 'number' && Math.abs(each) < Number.MAX_SAFE_INTEGER);
  const isSelect = shape.type === 'select';
  return {
    id,
    prompt: `${labelOf(name)} for ${tool}?`,
    help: typeof description === 'string' ? clipped(description, 300) : undefined,
    ...shape,
    min: isSelect ? undefined : bound(minimum, minLength, minItems),
    max: isSelect ? undefined : bound(maximum, maxLength, maxItems),
  };
}

function shapeOf(id: string, schema: JsonObject): Pick<WrittenQuestion, 'type' | 'options'> | undefined {
  const { type, format, writeOnly, items } = schema;
  const options = textsIn(schema.enum);
  if (options) return { type: 'select', options };
  if (type === 'boolean') return { type: 'boolean' };
  if (type === 'number' || type === 'integer') return { type: 'number' };
  if (type === 'string') {
    return {
      type:
        writeOnly === true || SECRET_NAME.test(id)
          ? 'secret'
          : (FORMATS[typeof format === 'string' ? format : ''] ?? 'text'),
    };
  }
  if (type !== 'array' || !isObject(items)) return undefined;
  const choices = textsIn(items.enum);
  if (choices) return { type: 'multi_select', options: choices };
  return items.type === 'string' ? { type: 'list' } : undefined;
}

function textsIn(values: Json | undefined): string[] | undefined {
  return Array.isArray(values) && values.length > 0 && values.every((value) => typeof value === 'string')
    ? values
    : undefined;
}
