import { InMemoryTransport, type Tool as ListedTool } from '@modelcontextprotocol/server';
import { isAllowed } from '../domain/glob.js';
import type { Tool } from '../domain/tool.js';
import type { InProcessServer } from '../registry/built-in-endpoint.js';
import type { ServerDefinition } from '../registry/define-servers.js';
import { describeTool } from '../registry/describe-tool.js';

/**
 * A built-in server's tools, by one request over MCP. It is for capsule tests, which call nothing, and for which loading
 * the client and its transports would take longer than all else that they do.
 */
export async function listInProcess(
  server: ReturnType<InProcessServer['createServer']>,
  definition: ServerDefinition,
): Promise<Map<string, Tool>> {
  const [near, far] = InMemoryTransport.createLinkedPair();
  await server.connect(far);
  const reply = await new Promise<object>((resolve, reject) => {
    near.onmessage = resolve;
    near.send({ jsonrpc: '2.0', id: 1, method: 'tools/list' }).catch(reject);
  });
  await near.close();
  const { tools = [] } = (reply as { result?: { tools: ListedTool[] } }).result ?? {};
  const allowed = tools.filter(({ name }) => isAllowed(definition.settings.allow ?? ['*'], name));
  return new Map(allowed.map((tool) => [tool.name, describeTool(tool, definition, null)]));
}
