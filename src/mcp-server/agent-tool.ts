import type { McpServer, ServerContext, ToolAnnotations } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Launchgate } from '../client/index.js';

interface Definition<Input extends z.ZodObject, Output extends z.ZodObject> {
  name: string;
  title: string;
  description: string;
  readOnly?: boolean;
  input: Input;
  output: Output;
  /** What it throws becomes the tool's error text. */
  run(input: z.output<Input>, launchgate: Launchgate, request: ServerContext['mcpReq']): Promise<z.input<Output>>;
}

export type AgentTool = (server: McpServer, connect: () => Promise<Launchgate>, ending?: AbortSignal) => void;

export const PlanId = z.string().describe('The plan_id of an earlier answer');

export function agentTool<Input extends z.ZodObject, Output extends z.ZodObject>(
  tool: Definition<Input, Output>,
): AgentTool {
  const [inputSchema, outputSchema]: [z.ZodObject, z.ZodObject] = [tool.input, tool.output];
  // No tool acts on a system: each only reads, or drafts a plan that still has to pass the gate.
  const annotations: ToolAnnotations = {
    readOnlyHint: tool.readOnly ?? false,
    destructiveHint: false,
    openWorldHint: false,
  };
  const config = { title: tool.title, description: tool.description, inputSchema, outputSchema, annotations };
  return (server, connect, ending) => {
    server.registerTool(tool.name, config, async (input, { mcpReq }) => {
      const signal = ending ? AbortSignal.any([mcpReq.signal, ending]) : mcpReq.signal;
      const structuredContent = await tool.run(input as z.output<Input>, await connect(), { ...mcpReq, signal });
      return { content: [{ type: 'text', text: JSON.stringify(structuredContent) }], structuredContent };
    });
  };
}
