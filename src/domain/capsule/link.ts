import { Template } from '../expressions/template.js';
import type { Checked, Fault } from '../faults.js';
import { mapValues, own, type JsonObject } from '../json.js';
import { labelOf, suggestion } from '../wording.js';
import type { Capsule, CapsuleFile, Module, ModuleFile } from './schema.js';
import { allQuestions } from './structure.js';

/** Gives the capsule with this id, or says why it cannot. */
export type CapsuleFinder = (id: string) => Capsule | string;

/** Writes out the file's shorthand, and takes in what its provisioning capsules hold. */
export function link(file: CapsuleFile, id: string, find: CapsuleFinder): Checked<Capsule> {
  const { steps, modules, module_dependencies: dependencies, ...rest } = file;
  if (steps && modules) return { faults: [{ path: ['steps'], message: 'give "steps" or "modules", not both' }] };
  if (!steps && !modules) return { faults: [{ path: [], message: 'a capsule needs "steps" or "modules"' }] };

  const title = file.title ?? id;
  const main = {
    id: 'main',
    title,
    depends_on: [],
    optional: false,
    selected: true,
    questions: [],
    steps,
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
  capsule.modules.forEach((module, index) => {
    const { provisioning_capsule: name, steps } = written[index] ?? {};
    if (name === undefined) return;
    const found = steps ? 'give "steps" or "provisioning_capsule", not both' : find(name);
    const message = typeof found === 'string' ? found : provision(capsule, module, found);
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

/** Returns what stands in the way, if anything. */
function provision(capsule: Capsule, module: Module, provider: Capsule): string | undefined {
  const [source, ...others] = provider.modules;
  if (!source || others.length > 0) return `"${provider.id}" has several modules; a provisioning capsule has one`;
  if (source.when !== undefined) return `"${provider.id}" has a "when" on its module; move it to this module`;

  const present = new Map(allQuestions(capsule).map((question) => [question.id, question]));
  for (const question of allQuestions(provider)) {
    const twin = present.get(question.id);
    if (!twin) module.questions = [...module.questions, question];
    else if ((twin.type === 'secret') !== (question.type === 'secret')) {
      return `the question "${question.id}" must be a secret both here and in "${provider.id}", or in neither`;
    }
  }
  module.steps = source.steps;
  module.outputs = { ...source.outputs, ...outputsOf(provider, source), ...module.outputs };
  capsule.vars = { ...provider.vars, ...capsule.vars };
  capsule.tool_preferences = { ...provider.tool_preferences, ...capsule.tool_preferences };
  capsule.risks = [...capsule.risks, ...provider.risks.filter((risk) => !capsule.risks.includes(risk))];
  return undefined;
}

/** The provider's module has another id here, so an output that only passes one of its own on is replaced by it. */
function outputsOf(provider: Capsule, source: Module): JsonObject {
  return mapValues(provider.outputs, (value) => {
    const [root, , name] = (typeof value === 'string' && Template.parse(value).references[0]) || [];
    const isPassedOn =
      root === 'modules' && (value as string).replaceAll(' ', '') === `\${{modules.${source.id}.${name}}}`;
    return isPassedOn ? (own(source.outputs, String(name)) ?? null) : value;
  });
}
