import { bind } from '../expressions/late-values.js';
import type { Fault } from '../faults.js';
import { own, type JsonObject, type Path } from '../json.js';
import { schemaFaults } from '../tool-schema.js';
import type { Toolbox } from '../tool.js';
import { suggestion } from '../wording.js';
import type { Capsule } from './schema.js';
import { splitTool } from './structure.js';

/** Tool names and arguments, against the servers that can be reached. Whatever an expression gives is taken on trust. */
export function toolFaults(capsule: Capsule, toolbox: Toolbox): { faults: Fault[]; unchecked: string[] } {
  const faults: Fault[] = [];
  const unchecked = new Set<string>();
  const check = (
    { tool: named, with: args }: { tool: string; with: JsonObject },
    path: Path,
    mustRead = false,
  ): void => {
    const [role, name] = splitTool(named);
    const server = own(capsule.tool_preferences, role)?.preferred ?? role;
    const offer = toolbox.get(server);
    if (offer?.status !== 'available') return void unchecked.add(offer?.reason ?? server);
    const tool = offer.tools.get(name);
    const at = (key: string, message: string): void => void faults.push({ path: [...path, key], message });
    if (!tool)
      return at('tool', `the server "${server}" offers no tool "${name}"${suggestion(name, offer.tools.keys())}`);
    if (mustRead && tool.effect !== 'read') at('tool', `reconcile needs a read-only tool, and ${tool.name} is not`);
    for (const fault of schemaFaults(tool.input_schema, bind(args, {}), { allowLate: true })) {
      at('with', `${tool.name} would refuse its arguments: ${fault}`);
    }
  };
  for (const [index, module] of capsule.modules.entries()) {
    for (const [at, step] of module.steps.entries()) {
      const path = ['modules', index, 'steps', at];
      check(step, path);
      if (step.undo) check(step.undo, [...path, 'undo']);
      if (step.reconcile) check(step.reconcile, [...path, 'reconcile'], true);
    }
  }
  return { faults, unchecked: [...unchecked] };
}
