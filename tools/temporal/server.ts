import { z } from 'zod';
import type { BuiltInContext, BuiltInServer } from '../built-in-server.js';
import { inputOf, keyOf, withDefaults, type Arguments } from '../declared-tool.js';
import { defineTool, serverWith, type Tool } from '../define-tool.js';
import { placeOf, TemporalSettings, type Declaration, type OwnTemporal } from './settings.js';

const WorkflowResult = z.object({
  workflow_id: z.string(),
  result: z.unknown().describe('What the workflow returned; null if nothing'),
});

/** A team's existing workflows as tools. A call chooses only the arguments: not the type, the queue or the id. */
export function temporalServer({ temporal: own }: BuiltInContext): BuiltInServer<TemporalSettings> {
  return {
    name: 'temporal',
    description: 'Starts the Temporal workflows that the operator has declared, and waits for their results.',
    settings: TemporalSettings,
    credentials: ['api_key', 'tls'],
    createServer(settings) {
      const tools = Object.entries(settings.tools).map(([name, tool]) => toolOf(name, tool, own));
      return serverWith('temporal', tools, () => settings);
    },
    unavailable: (settings) => Promise.resolve(own && takesOwnQueue(settings, own)),
  };
}

function takesOwnQueue(settings: TemporalSettings, own: OwnTemporal): string | undefined {
  const { address, namespace } = placeOf(settings, own);
  const [name] = Object.entries(settings.tools).find(([, { task_queue }]) => task_queue === own.taskQueue) ?? [];
  if (name === undefined || address !== own.address || namespace !== own.namespace) return undefined;
  return `settings.tools.${name}.task_queue: is Launchgate's own; name the queue that your worker polls`;
}

function toolOf(name: string, tool: Declaration, own: OwnTemporal | undefined): Tool<TemporalSettings> {
  const { workflow: type, task_queue: taskQueue } = tool;
  return defineTool({
    name,
    title: tool.title ?? name,
    description: tool.description ?? `Starts the workflow ${type}, and waits for its result.`,
    effect: tool.effect ?? 'destructive',
    openWorld: true,
    input: inputOf(tool.schema),
    output: WorkflowResult,
    async run(input, settings: TemporalSettings, call) {
      const id = `launchgate-${name}-${keyOf(call)}`;
      const workflow = { ...placeOf(settings, own), type, taskQueue, id, args: argumentsOf(tool, input) };
      const { runWorkflow } = await import('./run-workflow.js');
      return { workflow_id: id, result: (await runWorkflow(workflow, call)) ?? null };
    },
  });
}

function argumentsOf({ schema, args }: Declaration, input: Arguments): unknown[] {
  const values = withDefaults(schema, input);
  if (args) return args.map((name) => values[name] ?? null);
  return Object.keys({ ...schema.properties, ...values }).length === 0 ? [] : [values];
}
