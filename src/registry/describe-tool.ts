import type { Tool as ListedTool } from '@modelcontextprotocol/client';
import { digestOf } from '../domain/digest.js';
import { matchesGlob } from '../domain/glob.js';
import type { Json, JsonObject } from '../domain/json.js';
import type { Tool } from '../domain/tool.js';
import type { ServerConfig, ToolOverride } from '../platform/config/server.js';
import type { ServerDefinition } from './define-servers.js';
import { tokensIn } from './read-tokens.js';

/** A tool's own name wins over any glob, and a later glob over an earlier one. */
function overridesFor(name: string, { tools }: ServerConfig): ToolOverride {
  const matching = Object.entries(tools).filter(([glob]) => matchesGlob(glob, name));
  const ordered = matching.sort(([left], [right]) => Number(left === name) - Number(right === name));
  return ordered.reduce<ToolOverride>((all, [, override]) => ({ ...all, ...override }), {});
}

export function describeTool(listed: ListedTool, definition: ServerDefinition, address: Json): Tool {
  const { name: server, settings: config, inProcess, taskQueue } = definition;
  const { name, title, description, inputSchema, outputSchema, annotations = {} } = listed;
  const override = overridesFor(name, config);
  const hinted = annotations.readOnlyHint ? 'read' : annotations.destructiveHint === false ? 'write' : 'destructive';
  const effect = override.effect ?? hinted;
  const repeatable = effect === 'read' || (override.idempotent ?? annotations.idempotentHint ?? false);
  return {
    name: `${server}.${name}`,
    server,
    description: description ?? '',
    effect,
    effect_declared: override.effect !== undefined || hinted !== 'destructive' || annotations.destructiveHint === true,
    repeatable,
    unattended: override.unattended ?? false,
    built_in: inProcess && true,
    cost: override.cost ?? 0,
    tokens: override.tokens ?? tokensIn(listed._meta) ?? 0,
    fail_when: config.fail_when,
    task_queue: taskQueue,
    input_schema: inputSchema as JsonObject,
    output_schema: outputSchema as JsonObject | undefined,
    hash: digestOf({ name, title, description, inputSchema, outputSchema, annotations, effect, repeatable, address }),
  };
}
