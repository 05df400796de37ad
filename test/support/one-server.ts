import { Client, InMemoryTransport } from '@modelcontextprotocol/client';

/**
 * Calls the tools of one built-in server through a real MCP client. A call gives the structured result, with the
 * attached files by name as `files`, or throws the tool's error, with what became of the call as `outcome`.
 */
export async function callerOf(server, settings = {}) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  await server.createServer(server.settings?.parse(settings)).connect(far);
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(near);

  return async (name, args = {}, meta = {}) => {
    const entries = Object.entries({ tenant: 'default', plan_id: 'plan', ...meta });
    const _meta = Object.fromEntries(entries.map(([key, value]) => [`launchgate/${key}`, value]));
    const reply = await client.callTool({ name, arguments: args, _meta });
    if (reply.isError)
      throw Object.assign(new Error(reply.content[0].text), { outcome: reply._meta?.['launchgate/outcome'] });
    const files = reply.content.flatMap(({ resource }) =>
      resource ? [[decodeURIComponent(resource.uri.split('/').at(-1)), resource.text]] : [],
    );
    return Object.defineProperty(reply.structuredContent, 'files', { value: Object.fromEntries(files) });
  };
}
