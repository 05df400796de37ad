import { McpServer, type CallToolResult } from '@modelcontextprotocol/server';
import type { z } from 'zod';
import { CallFailure } from './call-failures.js';
import { ToolCall } from './tool-call.js';

/** `write` adds or sets something that the tool owns; `destructive` removes or replaces what a person may value. */
type Effect = 'read' | 'write' | 'destructive';

interface ToolDefinition<Store, Input extends z.ZodObject, Output extends z.ZodObject> {
  name: string;
  title: string;
  description: string;
  effect: Effect;
  /** False for a tool that would do its work twice if it were called twice. */
  repeatable?: boolean;
  /** It reaches a system that Launchgate does not keep. */
  openWorld?: boolean;
  /** The most model tokens that one call uses, unless the operator gives another number. */
  tokens?: number;
  input: Input;
  output: Output;
  /** What it throws becomes the tool's error text. A `CallFailure` also says what became of the call. */
  run(input: z.output<Input>, store: Store, call: ToolCall): Promise<z.input<Output>>;
}

export type Tool<Store> = (server: McpServer, storeOf: (tenant: string) => Store) => void;

/** A tool is handed only the calling tenant's store, so it has no way to name another tenant's things. */
export function defineTool<Store, Input extends z.ZodObject, Output extends z.ZodObject>(
  tool: ToolDefinition<Store, Input, Output>,
): Tool<Store> {
  const inputSchema: z.ZodObject = tool.input;
  const outputSchema: z.ZodObject = tool.output;
  const annotations = {
    readOnlyHint: tool.effect === 'read',
    destructiveHint: tool.effect === 'destructive',
    idempotentHint: tool.repeatable ?? true,
    openWorldHint: tool.openWorld ?? false,
  };
  const _meta = tokensMeta(tool.tokens);
  const config = { title: tool.title, description: tool.description, inputSchema, outputSchema, annotations, _meta };

  return (server, storeOf) => {
    server.registerTool(tool.name, config, async (input, context) => {
      const call = new ToolCall(context.mcpReq);
      if (!call.tenant) return failure('The call names no tenant. Send "launchgate/tenant" in its _meta.');
      try {
        const result = await tool.run(input as z.output<Input>, storeOf(call.tenant), call);
        return {
          content: [{ type: 'text', text: JSON.stringify(result) }, ...call.attachments],
          structuredContent: result,
          _meta: tokensMeta(call.tokensUsed),
        };
      } catch (error) {
        if (error instanceof CallFailure) return { ...failure(error.message), _meta: error.meta };
        const text = error instanceof Error ? error.message : String(error);
        return { ...failure(text, call.attachments), _meta: tokensMeta(call.tokensUsed) };
      }
    });
  };
}

export function serverWith<Store>(name: string, tools: Tool<Store>[], storeOf: (tenant: string) => Store): McpServer {
  const server = new McpServer({ name, version: '1' });
  for (const register of tools) register(server, storeOf);
  return server;
}

function tokensMeta(tokens: number | undefined): Record<string, number> | undefined {
  return tokens === undefined ? undefined : { 'launchgate/tokens': tokens };
}

function failure(text: string, attachments: CallToolResult['content'] = []): CallToolResult & { isError: true } {
  return { isError: true, content: [{ type: 'text', text }, ...attachments] };
}
