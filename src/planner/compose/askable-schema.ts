import { isObject, mapValues, own, valueAt, type Json, type JsonObject } from '../../domain/json.js';
import { questionFor, withoutNull } from './questions.js';

/** A schema that refers to itself is followed this far. */
const DEEPEST = 6;

export interface AskableSchema {
  /** Has only what a question can ask for, or maps of that. */
  schema: JsonObject;
  /** Turns what was written for `schema` into what the tool takes. */
  restore: (written: Json) => Json;
}

/**
 * A tool's required arguments in a form that questions can give: a list of maps as one of its items, a choice of shapes
 * as the first, and a map of any keys as JSON text.
 */
export function askable(given: JsonObject, root = given, depth = 0): AskableSchema {
  const schema = plain(given, root);
  const below = (part: Json | undefined): AskableSchema => askable(isObject(part) ? part : {}, root, depth + 1);
  if (questionFor('', '', schema, '')) return { schema, restore: (written) => written };
  if (schema.type === 'array' && depth < DEEPEST) {
    const item = below(schema.items);
    return { schema: item.schema, restore: (written) => [item.restore(written)] };
  }
  if (depth === 0 || (isObject(schema.properties) && depth < DEEPEST)) {
    const names = Array.isArray(schema.required) ? schema.required.filter((name) => typeof name === 'string') : [];
    const parts = Object.fromEntries(names.map((name) => [name, below(valueAt(schema, ['properties', name]))]));
    return {
      schema: { type: 'object', required: names, properties: mapValues(parts, (part) => part.schema) },
      restore: (written) =>
        mapValues(written as JsonObject, (value, name) => own(parts, name)?.restore(value) ?? value),
    };
  }
  const description = typeof schema.description === 'string' ? schema.description : '';
  if (schema.type === undefined) return { schema: { type: 'string', description }, restore: (written) => written };
  return {
    schema: {
      type: 'string',
      description: `As JSON. ${description}`.trim(),
      default: schema.type === 'array' ? '[]' : '{}',
    },
    restore: (written) => (written as string).replace(/answers\.\w+/, 'from_json($&)'),
  };
}

function plain(schema: JsonObject, root: JsonObject, depth = 0): JsonObject {
  const follow = ({ $ref, ...rest }: JsonObject): JsonObject => {
    const target = typeof $ref === 'string' ? valueAt(root, $ref.split('/').slice(1)) : undefined;
    return { ...(isObject(target) && target), ...rest };
  };
  const { anyOf, oneOf, ...rest } = withoutNull(follow(schema));
  const [first] = [anyOf ?? oneOf].flat().filter(isObject);
  const {
    type,
    const: only,
    ...merged
  } = { ...(first && depth < DEEPEST && plain(first, root, depth + 1)), ...follow(rest) };
  const [kind] = [type ?? []].flat();
  return { ...merged, ...(kind && { type: kind }), ...(typeof only === 'string' && { enum: [only] }) };
}
