// What the peers that make MCP calls share. They are started as
//   node PEER DATABASE_URL PORT TOOL_SERVER...
import { createServer } from 'node:http';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const [url, port, ...args] = process.argv.slice(2);
export const databaseUrl = url;

const client = new Client({ name: 'peer', version: '1.0.0' });
await client.connect(new StdioClientTransport({ command: process.execPath, args }));

/** The call that a step of `inARow` makes. */
export async function post(run, before) {
  const reply = await client.callTool({ name: 'post', arguments: { run, after: before?.receipt } });
  return reply.structuredContent;
}

/** Answers `POST /RUN/COUNT` when `runSteps` has ended. */
export function serveRuns(runSteps) {
  createServer((request, response) => {
    const [, run, count] = request.url.split('/');
    runSteps(run, Number(count)).then(
      () => response.end(),
      (error) => response.writeHead(500).end(error.stack),
    );
  }).listen(Number(port), '127.0.0.1', () => console.log('ready'));
}
