import { Command } from 'commander';
import { VERSION } from '../platform/package-root.js';
import { dataDirOption } from './serving.js';

export function mcpCommand(): Command {
  return new Command('mcp')
    .description('serve an agent over stdio: it can draft and follow plans, and never approve one')
    .addOption(dataDirOption())
    .action(async ({ dataDir }: { dataDir: string }) => {
      const [{ serveStdio }, { createAgentServer }, { locateAsAgent }] = await Promise.all([
        import('@modelcontextprotocol/server/stdio'),
        import('../mcp-server/server.js'),
        import('./agent-key.js'),
      ]);
      // Located at each call, so that the agent's client can start before Launchgate does.
      serveStdio(() => createAgentServer(VERSION, () => locateAsAgent(process.env, dataDir)));
    });
}
