import { isObject, mapValues, own, valueAt, type Json, type JsonObject, type Path } from '../json.js';
import { clipped } from '../wording.js';
import { asCondition } from './expression.js';
import { contains, isLate, isMarked, isSecret, unescapeKeys, type Late } from './markers.js';
import { chargeFor, ExpressionError } from './meter.js';
import { renderSkeleton, type SkeletonFile } from './skeleton.js';
import { FILES } from './syntax.js';
import { Template } from './template.js';

// A capsule's value reaches a tool in three moves: `bind` ties it to the answers before approval, `settle` evaluates
// it once the results that it reads exist, and `reveal` puts the secrets in, in memory only.

export interface Results {
  /** The module whose `steps` the value reads. */
  module: string;
  /** By `<module>.<step>`; undefined while that step has no result yet. */
  resultOf?: (step: string) => Json | undefined;
  /** What `result` names. */
  result?: Json;
  /** Arguments leave out what an expression made null. */
  omitNulls?: boolean;
  /** If this returns, the value that could not be evaluated stays late. */
  onError?: (error: ExpressionError, bound: JsonObject) => void;
}

/** Turns each template into a late value that carries the parts of `scope` that it reads, and nothing else. */
export function bind(value: Json, scope: JsonObject, module?: string): Json {
  if (Array.isArray(value)) return value.map((item) => bind(item, scope, module));
  if (isObject(value)) return mapValues(value, (item) => bind(item, scope, module));
  if (typeof value !== 'string') return chargeFor(value);
  const template = Template.parse(chargeFor(value));
  if (template.expressions.length === 0) return template.renderText({});
  const bound = chargeFor(pick(scope, template.references));
  if (isObject(bound[FILES])) {
    bound[FILES] = mapValues(bound[FILES], (files, folder) => renderSkeleton(folder, files as SkeletonFile[], scope));
  }
  return { $later: value, bind: bound, ...(module && { module }) };
}

/** Evaluates what can be evaluated. What still lacks a result, or holds a secret, stays late. */
export function settle(value: Json, results: Results): Json {
  if (isLate(value)) return settleLate(value, results);
  return descend(value, (item) => settle(item, results), results.omitNulls);
}

/** The plain value, for the tool alone. */
export function reveal(value: Json, open: (reference: string) => Json, omitNulls = false): Json {
  if (isSecret(value)) return open(value.$secret);
  if (isLate(value)) return Template.parse(value.$later).render(reveal(value.bind, open) as JsonObject);
  const revealed = descend(value, (item) => reveal(item, open, omitNulls), omitNulls);
  return isObject(revealed) ? unescapeKeys(revealed) : revealed;
}

export function holds(condition: Json, results: Results): boolean {
  return asCondition(settle(condition, results), isLate(condition) ? condition.$later : 'the condition');
}

/** The steps, as `<module>.<step>`, whose results the value still needs. */
export function stepsRead(value: Json | undefined, module: string, found = new Set<string>()): Set<string> {
  if (isLate(value)) {
    for (const [root, name] of Template.parse(value.$later).references) {
      const isOpen = root === 'steps' && valueAt(value.bind, ['steps', String(name)]) === undefined;
      if (isOpen) found.add(`${value.module ?? module}.${name}`);
    }
    stepsRead(value.bind, module, found);
  } else if (typeof value === 'object' && value !== null) {
    for (const item of Object.values(value)) stepsRead(item, module, found);
  }
  return found;
}

function descend(value: Json, visit: (item: Json) => Json, omitNulls = false): Json {
  if (Array.isArray(value)) return value.map((item) => visit(item));
  if (!isObject(value)) return value;
  const entries = Object.entries(value).flatMap(([key, item]): [string, Json][] => {
    const next = visit(item);
    return omitNulls && next === null && item !== null ? [] : [[key, next]];
  });
  return Object.fromEntries(entries);
}

function settleLate(late: Late, results: Results): Json {
  const template = Template.parse(late.$later);
  const scope = settle(late.bind, { ...results, omitNulls: false }) as JsonObject;
  const steps = { ...(scope.steps as JsonObject | undefined) };
  let isComplete = true;
  for (const [root, key] of template.references) {
    const name = String(key);
    if (root === 'steps' && !Object.hasOwn(steps, name)) {
      const result = results.resultOf?.(`${late.module ?? results.module}.${name}`);
      if (result === undefined) isComplete = false;
      else steps[name] = result;
    } else if (root === 'result' && scope.result === undefined) {
      if (results.result === undefined) isComplete = false;
      else scope.result = results.result;
    }
  }
  const bound = pick(Object.keys(steps).length > 0 ? { ...scope, steps } : scope, template.references);
  if (!isComplete || stepsRead(bound, results.module).size > 0) return { ...late, bind: bound };

  const secretive = template.expressions.filter(({ references }) => contains(pick(bound, references), isSecret));
  const misuse = secretive.find(({ isBare }) => !isBare);
  if (misuse)
    throw new ExpressionError(`\`${clipped(misuse.source, 200)}\` uses a secret, which can only be passed on`);
  if (secretive.length > 0) return { ...late, bind: bound };
  // A part of the scope that is still late has failed under `onError`.
  if (contains(bound, isLate)) return { ...late, bind: bound };

  try {
    const value = template.render(bound);
    if (!contains(value, isMarked)) return value;
    throw new ExpressionError('the keys "$later" and "$secret" are reserved', 'invalid_definition');
  } catch (error) {
    if (!results.onError || !(error instanceof ExpressionError) || error.refusal) throw error;
    results.onError(error, bound);
    return { ...late, bind: bound };
  }
}

/** As much of `value` as the paths lead to. Lists and markers are taken whole. */
function pick(value: JsonObject, paths: readonly Path[]): JsonObject {
  const entries = [...new Set(paths.map(([key]) => String(key)))].flatMap((key): [string, Json][] => {
    const item = own(value, key);
    if (item === undefined) return [];
    const below = paths.filter(([first]) => String(first) === key).map((path) => path.slice(1));
    const isWhole = !isObject(item) || isMarked(item) || below.some((path) => path.length === 0);
    return [[key, isWhole ? item : pick(item, below)]];
  });
  return Object.fromEntries(entries);
}
