import { same } from '../digest.js';
import { Expression } from '../expressions/expression.js';
import type { Reference } from '../expressions/syntax.js';
import { referencesOfValue } from '../expressions/template.js';
import type { Fault } from '../faults.js';
import { sortGraph } from '../graph.js';
import { own, type Path } from '../json.js';
import { LIMITS } from '../limits.js';
import type { Capsule, Lookup, Module } from './schema.js';

export interface DeclaredLookup {
  lookup: Lookup;
  /**
   * It is made if one of these is in the plan: several, where modules share a provisioning capsule. A module's `when`
   * is left out here if it rests on this very lookup.
   */
  modules: Pick<Module, 'id' | 'when'>[];
}

export function lookupsOf({ modules }: Capsule): Map<string, DeclaredLookup> {
  const declared = new Map<string, DeclaredLookup>();
  for (const { id, when, lookups } of modules) {
    if (!lookups) continue;
    const deciding = new Set(namesUnder('lookups', referencesOfConditions([when])));
    for (const name of deciding) {
      const lookup = own(lookups, name);
      for (const other of namesUnder('lookups', lookup ? needsOf({ lookup, modules: [] }) : [])) deciding.add(other);
    }
    for (const [name, lookup] of Object.entries(lookups)) {
      const module = deciding.has(name) ? { id } : { id, when };
      if (!declared.get(name)?.modules.push(module)) declared.set(name, { lookup, modules: [module] });
    }
  }
  return declared;
}

function referencesOfConditions(conditions: readonly (string | undefined)[]): Reference[] {
  return conditions.flatMap((source) => (source === undefined ? [] : Expression.parse(source).references));
}

/** What its call and its value read. */
export function referencesOfLookup({ with: args, value, fail_when, otherwise = null }: Lookup): Reference[] {
  return [...referencesOfValue([args, otherwise]), ...referencesOfConditions([value, fail_when])];
}

/** That, and what decides whether it is made. */
function needsOf({ lookup, modules }: DeclaredLookup): Reference[] {
  return [...referencesOfLookup(lookup), ...referencesOfConditions([lookup, ...modules].map(({ when }) => when))];
}

export function namesUnder(root: 'answers' | 'lookups', references: readonly Reference[]): string[] {
  return references.filter(([first]) => first === root).map(([, name]) => String(name));
}

/** The questions that these references read, themselves or through lookups. */
export function answersBehind(references: readonly Reference[], capsule: Capsule): string[] {
  const answers = namesUnder('answers', references);
  const names = new Set(namesUnder('lookups', references));
  const declared = names.size > 0 ? lookupsOf(capsule) : undefined;
  for (const name of names) {
    const lookup = declared?.get(name);
    const needs = lookup ? needsOf(lookup) : [];
    answers.push(...namesUnder('answers', needs));
    for (const other of namesUnder('lookups', needs)) names.add(other);
  }
  return answers;
}

/** Each name means one call, and no lookup waits for itself. Their expressions must have been checked. */
export function* lookupFaults(capsule: Capsule): Generator<Fault, void, void> {
  const declared = lookupsOf(capsule);
  if (declared.size > LIMITS.lookups)
    return yield { path: ['modules'], message: `a capsule may have at most ${LIMITS.lookups} lookups` };
  const pathOf = (name: string, index: number): Path => ['modules', index, 'lookups', name];
  for (const [index, { lookups = {} }] of capsule.modules.entries()) {
    for (const name of Object.keys(lookups).filter((each) => !same(lookups[each], declared.get(each)?.lookup))) {
      yield { path: pathOf(name, index), message: `there is already a lookup "${name}"; rename one` };
    }
  }
  const { cycle } = sortGraph(
    new Map([...declared].map(([name, each]) => [name, namesUnder('lookups', needsOf(each))])),
  );
  if (!cycle) return;
  const [first = ''] = cycle;
  const path = pathOf(
    first,
    capsule.modules.findIndex(({ lookups }) => own(lookups, first)),
  );
  yield { path, message: `lookups wait for each other: ${cycle.join(' -> ')}` };
}
