// An MCP server on stdio, whose one tool notes the run that called it and answers at once with 1 KB.
//   node tool-server.js LOG_FILE
import { randomBytes, randomUUID } from 'node:crypto';
import { openSync, writeSync } from 'node:fs';
import { Server } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';

const log = openSync(process.argv[2], 'a');
const inputSchema = { type: 'object', properties: { run: { type: 'string' } }, required: ['run'] };

const server = new Server({ name: 'bench', version: '1.0.0' }, { capabilities: { tools: {} } });
server.setRequestHandler('tools/list', () => ({
  tools: [{ name: 'post', annotations: { destructiveHint: false }, inputSchema }],
}));
server.setRequestHandler('tools/call', ({ params }) => {
  writeSync(log, `${params.arguments.run}\n`);
  return { content: [], structuredContent: { receipt: randomUUID(), text: randomBytes(720).toString('base64') } };
});
await server.connect(new StdioServerTransport());
