import type { Checked, Fault } from '../faults.js';
import { own } from '../json.js';
import { labelOf, suggestion } from '../wording.js';
import { provision } from './provision.js';
import type { Capsule, CapsuleFile, ModuleFile } from './schema.js';

/** Gives the capsule with this id, or says why it cannot. */
export type CapsuleFinder = (id: string) => Capsule | string;

/** Writes out the file's shorthand, and takes in what its provisioning capsules hold. */
export function link(file: CapsuleFile, id: string, find: CapsuleFinder): Checked<Capsule> {
  const { steps, lookups, not_before, modules, module_dependencies: dependencies, ...rest } = file;
  if (steps && modules) return { faults: [{ path: ['steps'], message: 'give "steps" or "modules", not both' }] };
  if (!steps && !modules) return { faults: [{ path: [], message: 'a capsule needs "steps" or "modules"' }] };
  if (lookups && modules) return { faults: [{ path: ['lookups'], message: 'move "lookups" into one of the modules' }] };
  if (modules && not_before !== undefined)
    return { faults: [{ path: ['not_before'], message: 'put "not_before" on the module that is to wait' }] };

  const title = file.title ?? id;
  const main = {
    id: 'main',
    title,
    depends_on: [],
    optional: false,
    selected: true,
    questions: [],
    lookups,
    steps,
    ...(not_before !== undefined && { not_before }),
    outputs: {},
  };
  const written: ModuleFile[] = modules ?? [main];
  const faults = unknownModules(written, dependencies);
  const capsule: Capsule = {
    ...rest,
    id,
    title,
    modules: written.map(({ provisioning_capsule, ...module }) => ({
      ...module,
      title: module.title ?? labelOf(module.id),
      steps: module.steps ?? [],
      depends_on: [...new Set([...module.depends_on, ...(own(dependencies, module.id) ?? [])])],
    })),
  };
  const brought = new Set<string>();
  capsule.modules.forEach((module, index) => {
    const { provisioning_capsule: name, steps } = written[index] ?? {};
    if (name === undefined) return;
    const found = steps ? 'give "steps" or "provisioning_capsule", not both' : find(name);
    const message = typeof found === 'string' ? found : provision(capsule, module, found, brought);
    if (message) faults.push({ path: ['modules', index, 'provisioning_capsule'], message });
  });
  return faults.length > 0 ? { faults } : { value: capsule };
}

function unknownModules(modules: readonly ModuleFile[], dependencies: Record<string, string[]>): Fault[] {
  const ids = new Set(modules.map(({ id }) => id));
  const named = [
    ...modules.flatMap((module, index) =>
      module.depends_on.map((id, at) => ({ id, path: ['modules', index, 'depends_on', at] })),
    ),
    ...Object.entries(dependencies).flatMap(([key, list]) => [
      { id: key, path: ['module_dependencies', key] },
      ...list.map((id, at) => ({ id, path: ['module_dependencies', key, at] })),
    ]),
  ];
  return named
    .filter(({ id }) => !ids.has(id))
    .map(({ id, path }) => ({ path, message: `unknown module "${id}"${suggestion(id, ids)}` }));
}
