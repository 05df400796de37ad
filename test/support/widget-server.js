// An MCP server on the official SDK that writes every call to a log, so that a test can count what really happened.
//   node widget-server.js FOLDER         over stdio
//   node widget-server.js FOLDER PORT    over Streamable HTTP, with sessions
// Every tool takes two more arguments:
//   script: what to do on the first, second, … call with this tool and name; after that, `answer`.
//     `error` reports a failure; `vanish` exits before the effect; `crash` exits after it, with no answer.
//   hold: after the effect, wait with the answer until FOLDER has a file of this name.
// The text of FOLDER/drift is added to every tool's description.
import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { NodeStreamableHTTPServerTransport } from '@modelcontextprotocol/node';
import { Server } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';

const [folder, port] = process.argv.slice(2);
const textOf = (name) => (existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : '');
const logged = () =>
  textOf('calls.jsonl')
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));

const named = { type: 'object', properties: { name: { type: 'string' } }, required: ['name'] };
const reads = { readOnlyHint: true };
const data = (structuredContent) => ({ content: [], structuredContent });
const widget = ({ name }) => data({ id: `w-${name}`, name });

const TOOLS = {
  make: { annotations: { destructiveHint: false }, inputSchema: named, answer: widget },
  put: { annotations: { destructiveHint: false, idempotentHint: true }, inputSchema: named, answer: widget },
  drop: { annotations: { destructiveHint: true }, inputSchema: named, answer: widget },
  poke: { inputSchema: named, answer: widget },
  look: {
    annotations: reads,
    inputSchema: named,
    answer: ({ name }) => {
      const exists = logged().some((call) => call.tool === 'make' && call.args.name === name && call.took_effect);
      return data({ id: `w-${name}`, exists });
    },
  },
  echo: { annotations: reads, answer: data },
  say: {
    annotations: reads,
    answer: ({ text, times = 1 }) => ({ content: [{ type: 'text', text: text.repeat(times) }] }),
  },
  reply: { annotations: reads, answer: ({ json }) => JSON.parse(json) },
  tally: {
    annotations: reads,
    inputSchema: {
      type: 'object',
      properties: { count: { type: 'integer' } },
      required: ['count'],
      additionalProperties: false,
    },
    outputSchema: { type: 'object', properties: { count: { type: 'integer', maximum: 100 } } },
    answer: data,
  },
};

async function call({ params: { name: tool, arguments: args = {}, _meta: meta } }) {
  const earlier = args.script && logged().filter((each) => each.tool === tool && each.args.name === args.name);
  const act = args.script?.[earlier.length] ?? 'answer';
  const entry = {
    tool,
    args,
    meta,
    took_effect: act === 'answer' || act === 'crash',
    at: Date.now(),
    pid: process.pid,
  };
  appendFileSync(join(folder, 'calls.jsonl'), `${JSON.stringify(entry)}\n`);
  if (act === 'vanish' || act === 'crash') process.exit(1);
  while (args.hold && !existsSync(join(folder, args.hold))) await sleep(20);
  if (act === 'error')
    return { isError: true, content: [{ type: 'text', text: `cannot ${tool} ${JSON.stringify(args)}` }] };
  return TOOLS[tool].answer(args);
}

async function serveOver(transport) {
  const server = new Server({ name: 'widgets', version: '1.0.0' }, { capabilities: { tools: {} } });
  server.setRequestHandler('tools/call', call);
  server.setRequestHandler('tools/list', () => ({
    tools: Object.entries(TOOLS).map(([name, { answer, ...tool }]) => {
      return { name, description: `${name} a widget${textOf('drift')}`, inputSchema: { type: 'object' }, ...tool };
    }),
  }));
  await server.connect(transport);
  return transport;
}

if (port) {
  const sessions = new Map();
  createServer(async (request, response) => {
    const id = request.headers['mcp-session-id'];
    if (id && !sessions.has(id)) return response.writeHead(404).end();
    const onsessioninitialized = (made) => void sessions.set(made, transport);
    const transport =
      sessions.get(id) ??
      (await serveOver(
        new NodeStreamableHTTPServerTransport({ sessionIdGenerator: randomUUID, onsessioninitialized }),
      ));
    await transport.handleRequest(request, response);
  }).listen(Number(port), '127.0.0.1', () => console.log('listening'));
} else {
  await serveOver(new StdioServerTransport());
  process.stdin.on('end', () => process.exit());
}
