// An MCP server on the official SDK, for what no published server speaks: the new generation, and WebSocket.
//   node mcp-peer.js old|new|both     over stdio
//   await Peer.start({ generation })  in this process, over HTTP and WebSocket on one port
import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, inputRequired, Server } from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { WebSocketServer } from 'ws';

export const PEER = fileURLToPath(import.meta.url);

const data = (structuredContent) => ({ content: [], structuredContent });
const FORM = { type: 'object', properties: { word: { type: 'string' } } };

/** `onCall` hears of each call, and may hold it. */
function peerServer(onCall = () => {}) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const tools = {
    echo: data,
    'dotted.and-dashed': data,
    env: () => data({ ...process.env }),
    hold: () => released.then(() => data({})),
    release: () => (release(), data({})),
    ask: ({ message }, { inputResponses }) =>
      inputResponses
        ? data(inputResponses.form)
        : inputRequired({ inputRequests: { form: inputRequired.elicit({ message, requestedSchema: FORM }) } }),
    work: async (_, { _meta, notify }) => {
      const params = { progressToken: _meta.progressToken, progress: 1, total: 2, message: 'half' };
      await notify({ method: 'notifications/progress', params });
      return data({});
    },
  };
  const server = new Server({ name: 'peer', version: '1.0.0' }, { capabilities: { tools: {} } });
  server.setRequestHandler('tools/list', () => ({
    tools: Object.keys(tools).map((name) => ({ name, inputSchema: { type: 'object' } })),
  }));
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    await onCall(params);
    return tools[params.name](params.arguments, mcpReq);
  });
  return server;
}

function serveStream(generation, create, transport) {
  if (generation === 'old') void create().connect(transport);
  else serveStdio(create, { transport, legacy: generation === 'new' ? 'reject' : 'serve' });
}

export class Peer {
  calls = [];
  /** The Authorization header of each request. */
  shown = [];
  /** Gives an HTTP status to turn a request away with, or nothing. */
  refuse = () => undefined;
  onCall = () => undefined;
  sockets = new Set();

  static async start({ generation = 'both' } = {}) {
    const peer = new Peer();
    const create = () => peerServer((call) => (peer.calls.push(call), peer.onCall(call)));
    const handle = toNodeHandler(createMcpHandler(create, { legacy: generation === 'new' ? 'reject' : 'stateless' }));
    const refusalOf = (request) => (peer.shown.push(request.headers.authorization), peer.refuse(request));
    peer.server = createServer(async (request, response) => {
      // So that no request races with the end of a socket that was kept open.
      response.shouldKeepAlive = false;
      const status = await refusalOf(request);
      if (status) response.writeHead(status, { 'retry-after': '7' }).end();
      else await handle(request, response);
    });
    peer.server.on('connection', (socket) => peer.sockets.add(socket));
    const verifyClient = async ({ req }, done) => {
      const status = await refusalOf(req);
      done(!status, status);
    };
    new WebSocketServer({ server: peer.server, verifyClient }).on('connection', (socket) => {
      const transport = {
        start: async () => void socket.on('message', (text) => transport.onmessage(JSON.parse(text))),
        send: async (message) => socket.send(JSON.stringify(message)),
        close: async () => socket.close(),
      };
      serveStream(generation, create, transport);
    });
    await once(peer.server.listen(0, '127.0.0.1'), 'listening');
    const { port } = peer.server.address();
    return Object.assign(peer, { http: `http://127.0.0.1:${port}/mcp`, ws: `ws://127.0.0.1:${port}` });
  }

  hangUp() {
    for (const socket of this.sockets) socket.destroy();
  }

  async stop() {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.hangUp();
    await closed;
  }
}

if (process.argv[1] === PEER) {
  serveStream(process.argv[2], () => peerServer(), new StdioServerTransport());
  process.stdin.on('end', () => process.exit());
}
