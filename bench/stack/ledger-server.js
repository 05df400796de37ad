// An MCP server whose one write must never be repeated, and which ignores idempotency keys and cancellations.
//   node ledger-server.js LOG_FILE PORT
// Its log is its only state: an entry has been posted exactly when an `effect` line says so.
import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { NodeStreamableHTTPServerTransport } from '@modelcontextprotocol/node';
import { Server } from '@modelcontextprotocol/server';
import { LedgerLog } from './ledger-log.js';

const [file, port] = process.argv.slice(2);
const log = new LedgerLog(file);
const write = (type, fields) => appendFileSync(file, `${JSON.stringify({ type, at: Date.now(), ...fields })}\n`);
const inputSchema = { type: 'object', properties: { entry: { type: 'string' } }, required: ['entry'] };

const TOOLS = {
  post: {
    annotations: { destructiveHint: false },
    async run({ entry, after, before_ms, after_ms }, meta, caller) {
      const call = randomUUID();
      const [plan, step] = [meta['launchgate/plan_id'], meta['launchgate/step_id']];
      write('received', { call, caller, plan, step, entry, after });
      if (before_ms) await sleep(before_ms);
      write('effect', { call });
      if (after_ms) await sleep(after_ms);
      write('answered', { call });
      return { receipt: call };
    },
  },
  find: {
    annotations: { readOnlyHint: true },
    run: ({ entry }) => ({ receipt: log.callsFor(entry).find(({ effectAt }) => effectAt)?.call ?? '' }),
  },
};

const sessions = new Map();

async function openSession(caller) {
  const server = new Server({ name: 'ledger', version: '1.0.0' }, { capabilities: { tools: {} } });
  server.setRequestHandler('tools/list', () => ({
    tools: Object.entries(TOOLS).map(([name, { annotations }]) => ({ name, annotations, inputSchema })),
  }));
  server.setRequestHandler('tools/call', async ({ params }) => ({
    content: [],
    structuredContent: await TOOLS[params.name].run(params.arguments, params._meta, caller),
  }));
  const transport = new NodeStreamableHTTPServerTransport({
    sessionIdGenerator: randomUUID,
    onsessioninitialized: (id) => void sessions.set(id, transport),
  });
  await server.connect(transport);
  return transport;
}

write('started');
createServer(async (request, response) => {
  const id = request.headers['mcp-session-id'];
  if (id && !sessions.has(id)) return response.writeHead(404).end();
  const transport = sessions.get(id) ?? (await openSession(request.headers['x-caller']));
  await transport.handleRequest(request, response);
}).listen(Number(port), '127.0.0.1', () => console.log('listening'));
