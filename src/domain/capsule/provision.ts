import { Template } from '../expressions/template.js';
import { optionsOf } from '../intake/read-answer.js';
import { mapValues, own, type JsonObject } from '../json.js';
import type { Capsule, Module, Question } from './schema.js';

/** Gives the module its provider's steps, lookups, outputs and questions. Returns what stands in the way, if anything. */
export function provision(
  capsule: Capsule,
  module: Module,
  provider: Capsule,
  brought: Set<string>,
): string | undefined {
  const [source, ...others] = provider.modules;
  if (!source || others.length > 0) return `"${provider.id}" has several modules; a provisioning capsule has one`;
  if (source.when !== undefined) return `"${provider.id}" has a "when" on its module; move it to this module`;
  if (source.not_before !== undefined) return `"${provider.id}" has a "not_before"; move it to this module`;
  if (provider.access && !capsule.access)
    return `"${provider.id}" limits its "access", so this capsule must say who has it too`;

  for (const wanted of [...provider.intake_schema, ...source.questions]) {
    const list = [capsule.intake_schema, ...capsule.modules.map(({ questions }) => questions)].find((questions) =>
      questions.some(({ id }) => id === wanted.id),
    );
    const at = list?.findIndex(({ id }) => id === wanted.id) ?? -1;
    const twin = list?.[at];
    if (!list || !twin) {
      module.questions.push(wanted);
      brought.add(wanted.id);
      continue;
    }
    const conflict = conflictOf(twin, wanted);
    if (conflict) return `the question "${wanted.id}" ${conflict} in "${provider.id}"`;
    const merged = stricterOf(twin, wanted);
    // What two modules need belongs to neither: either may be left out.
    if (brought.delete(wanted.id)) capsule.intake_schema.push(merged);
    list.splice(at, 1, ...(capsule.intake_schema.includes(merged) ? [] : [merged]));
  }
  const shared = Object.keys(source.lookups ?? {}).find((name) => own(module.lookups, name));
  if (shared) return `"${provider.id}" has a lookup "${shared}" too; rename one`;
  if (source.lookups) module.lookups = { ...source.lookups, ...module.lookups };
  module.skeletons = source.skeletons;
  module.steps = source.steps;
  module.outputs = { ...source.outputs, ...outputsOf(provider, source), ...module.outputs };
  capsule.vars = { ...provider.vars, ...capsule.vars };
  capsule.tool_preferences = { ...provider.tool_preferences, ...capsule.tool_preferences };
  capsule.risks = [...capsule.risks, ...provider.risks.filter((risk) => !capsule.risks.includes(risk))];
  return undefined;
}

/** The provider's steps rely on what its own question lets through. */
function conflictOf(twin: Question, wanted: Question): string | undefined {
  const givesText = ['select', 'email', 'url', 'date', 'long_text'].includes(twin.type);
  if (twin.type !== wanted.type && !(wanted.type === 'text' && givesText))
    return `is a ${twin.type} here, and a ${wanted.type}`;
  if (twin.pattern !== undefined && wanted.pattern !== undefined && twin.pattern !== wanted.pattern)
    return 'has another pattern';
  if (!Array.isArray(twin.options) || !Array.isArray(wanted.options)) return undefined;
  const allowed = new Set(optionsOf({ options: wanted.options }).map(({ value }) => value));
  const extra = optionsOf({ options: twin.options }).find(({ value }) => !allowed.has(value));
  return extra && `offers "${extra.value}", which is no option`;
}

function stricterOf(twin: Question, wanted: Question): Question {
  const bound = (key: 'min' | 'max'): number | undefined => {
    const bounds = [twin[key], wanted[key]].filter((each) => each !== undefined);
    return bounds.length === 0 ? undefined : (key === 'min' ? Math.max : Math.min)(...bounds);
  };
  return { ...twin, min: bound('min'), max: bound('max'), pattern: twin.pattern ?? wanted.pattern };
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
