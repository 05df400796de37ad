import { z } from 'zod';
import type { Capsule, Module } from './capsule/schema.js';
import { moduleGraph, splitTool, stepGraph, toolsNamed } from './capsule/structure.js';
import type { Draft } from './draft.js';
import { reversed, type Graph } from './graph.js';

const ToolUse = z.object({
  as: z.enum(['step', 'undo', 'reconcile', 'lookup']),
  id: z.string().describe('<module>.<step or lookup>'),
  module: z.string(),
  tool: z.string().describe('As the capsule names it: with a role, where one stands for the server'),
});
type ToolUse = z.infer<typeof ToolUse>;

export const CapsuleDependents = z
  .object({
    id: z.string(),
    uses: z.array(ToolUse),
    modules: z.array(z.string()).describe('Those that use the tool'),
    downstream_modules: z.array(z.string()).describe('Those that wait for a step or a lookup that calls it'),
    downstream_steps: z.array(z.string()),
    avoidable: z.boolean().describe('Every use is through a role for which another server is a candidate'),
  })
  .meta({ id: 'CapsuleDependents' });
export type CapsuleDependents = z.infer<typeof CapsuleDependents>;

/** What in a capsule depends on a tool, if anything does. `serversFor` gives the servers that a role or a name may mean. */
export function dependentsIn(
  capsule: Capsule,
  name: string,
  serversFor: (role: string) => string[],
): CapsuleDependents | undefined {
  const [server, tool] = splitTool(name);
  const isMeant = ([role, named]: [string, string]): boolean => named === tool && serversFor(role).includes(server);
  const uses = capsule.modules.flatMap(usesIn).filter((use) => isMeant(splitTool(use.tool)));
  if (uses.length === 0) return undefined;

  // Nothing waits for an undo or a reconcile.
  const awaited = uses.filter(({ as }) => as === 'step' || as === 'lookup');
  const later = downstreamOf(moduleGraph(capsule), new Set(awaited.map(({ module }) => module)));
  const stepsHeldUp = (module: Module): string[] => {
    const own = awaited.filter((use) => use.module === module.id);
    const isAll = later.has(module.id) || own.some(({ as }) => as === 'lookup');
    const held = downstreamOf(stepGraph(module), new Set(own.map(({ id }) => id.slice(module.id.length + 1))));
    return module.steps.filter(({ id }) => isAll || held.has(id)).map(({ id }) => `${module.id}.${id}`);
  };
  return {
    id: capsule.id,
    uses,
    modules: [...new Set(uses.map(({ module }) => module))],
    downstream_modules: capsule.modules.map(({ id }) => id).filter((id) => later.has(id)),
    downstream_steps: capsule.modules.flatMap(stepsHeldUp),
    avoidable: uses.every((use) => serversFor(splitTool(use.tool)[0]).length > 1),
  };
}

/** Every tool that a revision may call. While questions are open, that is all that its modules name. */
export function toolsOfDraft({ basis, outline, manifest }: Draft): string[] {
  const wanted = new Set(outline.modules.filter(({ status }) => status !== 'skipped').map(({ id }) => id));
  const modules = basis.action === 'undo' ? [] : (basis.capsule?.modules.filter(({ id }) => wanted.has(id)) ?? []);
  const named = toolsNamed(manifest ? modules.map((module) => ({ ...module, steps: [] })) : modules);
  const routed = named.map(splitTool).map(([role, tool]) => {
    const binding = outline.tool_suggestions.find(({ type }) => type === role);
    return `${binding?.chosen ?? binding?.preferred ?? role}.${tool}`;
  });
  const calls = (manifest?.steps ?? []).flatMap((step) => (step.keeps ? [] : [step, step.undo, step.reconcile]));
  // Postgres refuses a NUL in text, and an inline capsule may name any tool.
  return [...new Set([...routed, ...calls.flatMap((call) => call?.tool || [])])].filter((name) => !name.includes('\0'));
}

function usesIn({ id: module, steps, lookups = {} }: Module): ToolUse[] {
  const use = (as: ToolUse['as'], id: string, call?: { tool?: string }): ToolUse[] =>
    call?.tool ? [{ as, id: `${module}.${id}`, module, tool: call.tool }] : [];
  return [
    ...Object.entries(lookups).flatMap(([id, lookup]) => use('lookup', id, lookup)),
    ...steps.flatMap((step) => [
      ...use('step', step.id, step),
      ...use('undo', step.id, step.undo),
      ...use('reconcile', step.id, step.reconcile),
    ]),
  ];
}

/** The nodes that wait, however indirectly, for one of `sources`. */
function downstreamOf(graph: Graph, sources: ReadonlySet<string>): Set<string> {
  const dependents = reversed(graph);
  const found = new Set([...sources].flatMap((id) => dependents.get(id) ?? []));
  for (const id of found) for (const dependent of dependents.get(id) ?? []) found.add(dependent);
  return found;
}
