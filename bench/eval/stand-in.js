// An MCP server that answers every tool named in its arguments. As `forge` and `mail`, it makes plans have the questions
// about teams, repositories and reviewers, which they leave out where no such server is configured.
import { Server } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';

const tools = process.argv
  .slice(2)
  .map((name) => ({ name, inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } }));

const server = new Server({ name: 'stand-in', version: '1' }, { capabilities: { tools: {} } });
server.setRequestHandler('tools/list', () => ({ tools }));
server.setRequestHandler('tools/call', () => ({ content: [], structuredContent: { kind: 'github', action: 'none' } }));
await server.connect(new StdioServerTransport());
