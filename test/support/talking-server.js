// An MCP server on the official SDK, in both generations, whose tools say something while they run.
//   node talking-server.js FOLDER
// `deploy` asks for a region, and logs its effect to FOLDER/calls.jsonl like the widget server. With no answer it
// returns an ordinary result, as real servers do. `build` sends each of `lines` as a progress notice, and then waits
// until FOLDER has the file `hold`. An old-generation request for input is given up after PATIENCE_MS.
import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { acceptedContent, inputRequired, McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';

const [folder] = process.argv.slice(2);
const data = (structuredContent) => ({ content: [], structuredContent });
const requestedSchema = {
  type: 'object',
  properties: { region: { type: 'string', enum: ['eu', 'us'] }, note: { type: 'string' } },
  required: ['region'],
};

function deploy({ name }, { mcpReq: { inputResponses, _meta: meta } }) {
  if (!inputResponses) {
    const where = inputRequired.elicit({ message: `Where should ${name} go?`, requestedSchema });
    return inputRequired({ inputRequests: { where } });
  }
  const input = acceptedContent(inputResponses, 'where');
  if (input) appendFileSync(join(folder, 'calls.jsonl'), `${JSON.stringify({ tool: 'deploy', args: input, meta })}\n`);
  return data(input ?? { deployed: false });
}

async function build({ lines, hold }, { mcpReq: { _meta: meta, notify } }) {
  for (const [at, message] of lines.entries()) {
    const params = { progressToken: meta.progressToken, progress: at + 1, total: lines.length, message };
    await notify({ method: 'notifications/progress', params });
  }
  while (!existsSync(join(folder, hold))) await sleep(20);
  return data({ token: 'made-by-the-build' });
}

serveStdio(() => {
  const roundTimeoutMs = Number(process.env.PATIENCE_MS ?? 600_000);
  const server = new McpServer({ name: 'talking', version: '1.0.0' }, { inputRequired: { roundTimeoutMs } });
  server.registerTool('deploy', { inputSchema: z.object({ name: z.string() }) }, deploy);
  server.registerTool('build', { inputSchema: z.object({ lines: z.array(z.string()), hold: z.string() }) }, build);
  return server;
});
process.stdin.on('end', () => process.exit());
