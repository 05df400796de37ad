import type { Capsule } from '../domain/capsule/schema.js';
import { splitTool, toolsNamed } from '../domain/capsule/structure.js';
import { own } from '../domain/json.js';
import type { ServerOffer, Tool, Toolbox } from '../domain/tool.js';
import { serversFor } from '../planner/bind-tools.js';
import { ServerConfig } from '../platform/config/server.js';
import { describeTool } from '../registry/describe-tool.js';
import type { ToolFacts } from './test-file.js';

/** Every tool that the capsule may call, by its full name. */
export function toolsOf(capsule: Capsule, named = toolsNamed(capsule.modules)): string[] {
  return named.flatMap((name) => serversFor(capsule, [name]).map((server) => `${server}.${splitTool(name)[1]}`));
}

/**
 * The built-in servers as they list themselves, and for any other a guess that the test file and the configuration
 * can correct: a tool reads if the capsule looks with it, and is otherwise destructive and unsafe to repeat.
 */
export function standInTools(
  capsule: Capsule,
  builtIn: Toolbox,
  facts: Record<string, ToolFacts>,
  configured: Record<string, ServerConfig>,
): Toolbox {
  const lookers = capsule.modules.flatMap(({ lookups = {}, steps }) => [
    ...Object.values(lookups),
    ...steps.flatMap((step) => [step.reconcile, step.until && step]),
  ]);
  const readers = new Set(
    toolsOf(
      capsule,
      lookers.flatMap((call) => call?.tool ?? []),
    ),
  );
  const guessed = new Map<string, Map<string, Tool>>();
  for (const full of toolsOf(capsule)) {
    const [server, name] = splitTool(full);
    const { effect = readers.has(full) ? 'read' : 'destructive', idempotent, input_schema } = own(facts, full) ?? {};
    const annotations = {
      readOnlyHint: effect === 'read',
      destructiveHint: effect === 'destructive',
      idempotentHint: idempotent,
    };
    const listed = { name, annotations, inputSchema: { ...input_schema, type: 'object' as const } };
    const tool = describeTool(
      listed,
      { name: server, settings: own(configured, server) ?? ServerConfig.parse({}) },
      null,
    );
    guessed.set(server, (guessed.get(server) ?? new Map<string, Tool>()).set(name, tool));
  }
  return new Map(
    [...guessed].map(([server, tools]): [string, ServerOffer] => [
      server,
      builtIn.get(server) ?? { status: 'available', tools },
    ]),
  );
}
