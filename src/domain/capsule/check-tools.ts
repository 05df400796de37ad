import { bind } from '../expressions/late-values.js';
import type { Fault } from '../faults.js';
import { own, type JsonObject, type Path } from '../json.js';
import { schemaFaults } from '../tool-schema.js';
import type { Tool, Toolbox } from '../tool.js';
import { suggestion } from '../wording.js';
import type { Capsule, Step } from './schema.js';
import { splitTool } from './structure.js';

export interface ToolCheck {
  faults: Fault[];
  warnings: Fault[];
  /** Why a server could not be asked. */
  unchecked: string[];
}

/** Tool names and arguments, against the servers that can be reached. Whatever an expression gives is taken on trust. */
export function checkTools(capsule: Capsule, toolbox: Toolbox): ToolCheck {
  const faults: Fault[] = [];
  const warnings: Fault[] = [];
  const unchecked = new Set<string>();
  const check = ({ tool: named, with: args }: { tool: string; with: JsonObject }, path: Path): Tool | undefined => {
    const [role, name] = splitTool(named);
    const server = own(capsule.tool_preferences, role)?.preferred ?? role;
    const offer = toolbox.get(server);
    if (offer?.status !== 'available') return void unchecked.add(offer?.reason ?? server);
    const tool = offer.tools.get(name);
    const at = (key: string, message: string): undefined => void faults.push({ path: [...path, key], message });
    if (!tool)
      return at('tool', `the server "${server}" offers no tool "${name}"${suggestion(name, offer.tools.keys())}`);
    for (const fault of schemaFaults(tool.input_schema, bind(args, {}), { allowLate: true })) {
      at('with', `${tool.name} would refuse its arguments: ${fault}`);
    }
    return tool;
  };
  const checkReader = (what: string, call: Parameters<typeof check>[0], path: Path): void => {
    const tool = check(call, path);
    if (!tool || tool.effect === 'read') return;
    faults.push({ path: [...path, 'tool'], message: `${what} needs a read-only tool, and ${tool.name} is not` });
  };

  for (const [index, module] of capsule.modules.entries()) {
    for (const [name, lookup] of Object.entries(module.lookups ?? {})) {
      checkReader('a lookup', lookup, ['modules', index, 'lookups', name]);
    }
    for (const [at, step] of module.steps.entries()) {
      const path = ['modules', index, 'steps', at];
      const tool = step.tool === undefined ? undefined : check({ ...step, tool: step.tool }, path);
      if (step.until && tool && tool.effect !== 'read')
        faults.push({ path: [...path, 'until'], message: `until needs a read-only tool, and ${tool.name} is not` });
      if (tool) warnings.push(...hazardsOf(step, tool).map((message) => ({ path: [...path, 'tool'], message })));
      if (step.undo) check(step.undo, [...path, 'undo']);
      if (step.reconcile) checkReader('reconcile', step.reconcile, [...path, 'reconcile']);
    }
  }
  return { faults, warnings, unchecked: [...unchecked] };
}

function hazardsOf({ reconcile, undo }: Step, { name, effect, repeatable }: Tool): string[] {
  const hazards = [
    !repeatable && !reconcile && `${name} is not safe to repeat, so a lost answer waits for a person; add "reconcile"`,
    effect !== 'read' && !undo && `${name} changes something that cannot be taken back; add "undo"`,
  ];
  return hazards.filter((hazard) => hazard !== false);
}
