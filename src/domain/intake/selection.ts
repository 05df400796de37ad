import type { Capsule } from '../capsule/schema.js';
import { moduleGraph } from '../capsule/structure.js';
import { precedence } from '../graph.js';
import { Refusal, type FieldError } from '../refusal.js';
import { suggestion } from '../wording.js';

/** `undecided` waits for an answer or a lookup that its condition reads. */
export type Presence = 'present' | 'absent' | 'undecided';

/** The modules that a plan keeps: those chosen by hand, else the capsule's own choice with all that it depends on. */
export function selectedModules(capsule: Capsule, chosen?: readonly string[]): Set<string> {
  const byId = new Map(capsule.modules.map((module) => [module.id, module]));
  const wanted = capsule.modules.filter(
    ({ id, optional, selected }) => !optional || (chosen?.includes(id) ?? selected),
  );
  const kept = new Set(wanted.map(({ id }) => id));
  for (const id of kept) for (const dependency of byId.get(id)?.depends_on ?? []) kept.add(dependency);
  return kept;
}

/** The capsule's own choice less these modules and what depends on them. One that a required module needs stays. */
export function selectionWithout(capsule: Capsule, unwanted: readonly string[]): string[] {
  const precedes = precedence(moduleGraph(capsule));
  const droppable = unwanted.filter((id) => !selectedModules(capsule, []).has(id));
  const usual = [...selectedModules(capsule)];
  const kept = usual.filter((id) => !droppable.some((dropped) => dropped === id || precedes(dropped, id)));
  return kept.length > 0 ? kept : usual;
}

export function checkSelection(capsule: Capsule, chosen: readonly string[]): void {
  const ids = capsule.modules.map(({ id }) => id);
  const fault = (message: string): FieldError => ({ field: 'modules', message });
  const unknown = chosen
    .filter((id) => !ids.includes(id))
    .map((id) => fault(`unknown module "${id}"${suggestion(id, ids)}`));
  if (unknown.length > 0) throw Refusal.ofFields('invalid_selection', unknown);
  if (chosen.length === 0) throw Refusal.ofFields('invalid_selection', [fault('keep at least one module')]);

  // Its answers, not a person's choice, decide on a required module with a condition, so it need not be named.
  const conditional = capsule.modules.filter(({ optional, when }) => !optional && when !== undefined);
  const kept = [...chosen, ...conditional.map(({ id }) => id)];
  const missing = capsule.modules.flatMap(({ id, optional, depends_on }) => {
    if (!kept.includes(id)) return optional ? [] : [fault(`"${id}" is not optional; keep it`)];
    const absent = depends_on.filter((dependency) => !kept.includes(dependency));
    return absent.map((dependency) => fault(`"${id}" depends on "${dependency}"; keep both, or leave "${id}" out`));
  });
  if (missing.length > 0) throw Refusal.ofFields('missing_dependency', missing);
}
