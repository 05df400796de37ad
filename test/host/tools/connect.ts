import { mkdtemp, readdir, readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { pino } from 'pino';
import { websiteServers } from '../../../tools/website/servers.js';

export const OWNER = { admin_email: 'web@example.com', admin_password: `fir$t "pass\\word' 1` };

/** Private, like root's home, and longer than a socket's path may be. */
export async function newDataDir() {
  return join(await mkdtemp(join(tmpdir(), 'launchgate-tools-')), `a data folder ${'x'.repeat(60)}`);
}

/** The website's servers as a worker has them, each behind a real MCP client. `settings` is by server. */
export async function connect(dataDir, settings = {}) {
  const logged = [];
  const log = pino({}, { write: (line) => logged.push(JSON.parse(line).msg) });
  const servers = websiteServers({ dataDir, configFolder: dataDir, log });
  const clients = {};
  const files = [];
  for (const server of servers) {
    const [near, far] = InMemoryTransport.createLinkedPair();
    await server.createServer(server.settings?.parse(settings[server.name] ?? {})).connect(far);
    clients[server.name] = new Client({ name: 'test', version: '1' });
    await clients[server.name].connect(near);
    await server.start?.();
  }

  return {
    servers,
    clients,
    logged,
    /** The text of each file that a tool has attached. */
    files,
    /** Gives the structured result, or throws the tool's error text. */
    async call(tool, args, tenant = 'default') {
      const [server, name] = tool.split('.');
      const result = await clients[server].callTool({ name, arguments: args, _meta: { 'launchgate/tenant': tenant } });
      files.push(...result.content.flatMap(({ resource }) => resource?.text ?? []));
      if (result.isError) throw new Error(result.content[0].text);
      return result.structuredContent;
    },
    async stop() {
      for (const server of servers) await server.stop?.();
    },
  };
}

/** The processes whose command line holds this text. */
export async function processesWith(text) {
  const pids = (await readdir('/proc')).filter((name) => /^\d+$/.test(name));
  const lines = await Promise.all(pids.map((pid) => readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => '')));
  return pids.map((pid, index) => ({ pid: Number(pid), line: lines[index] })).filter(({ line }) => line.includes(text));
}
