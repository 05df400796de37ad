// An MCP server that lists as many tools as its argument says, for measuring the planner beside a large registry.
import { Server } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';

const VERBS = 'create get list update delete archive export import assign validate'.split(' ');
const NOUNS = 'invoice customer bucket queue cluster dashboard alert policy volume pipeline'.split(' ');

const tools = Array.from({ length: Number(process.argv[2]) }, (_, at) => {
  const [verb, noun] = [VERBS[at % 10], NOUNS[Math.floor(at / 10) % 10]];
  return {
    name: `${verb}_${noun}_v${at}`,
    description: `${verb} a ${noun} in the account, and report what came of it`,
    inputSchema: {
      type: 'object',
      properties: { name: { type: 'string' }, limit: { type: 'integer' } },
      required: ['name'],
    },
  };
});

const server = new Server({ name: 'many-tools', version: '1' }, { capabilities: { tools: {} } });
server.setRequestHandler('tools/list', () => ({ tools }));
await server.connect(new StdioServerTransport());
