import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { freePort } from '../../src/platform/host/ports.js';
import { until } from './until.js';

const inPackages = (path) => fileURLToPath(new URL(`../../node_modules/${path}`, import.meta.url));
const ON_LOOPBACK = new URL('on-loopback.js', import.meta.url).href;

/** The scripts of MCP servers that we did not write. */
export const REAL = {
  filesystem: inPackages('@modelcontextprotocol/server-filesystem/dist/index.js'),
  memory: inPackages('@modelcontextprotocol/server-memory/dist/index.js'),
  everything: inPackages('@modelcontextprotocol/server-everything/dist/index.js'),
  playwright: inPackages('@playwright/mcp/cli.js'),
};

/** An entry of `mcpServers`. */
export const node = (...args) => ({ command: process.execPath, args });

/** The reference server, over `sse` or `streamableHttp`. */
export async function startEverything(transport) {
  const port = await freePort();
  const child = spawn(process.execPath, ['--import', ON_LOOPBACK, REAL.everything, transport], {
    env: { PORT: String(port) },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(child, 'exit');
  let said = '';
  child.stderr.on('data', (chunk) => (said += chunk));
  await until(
    () => `a server that said: ${said}`,
    () => said.includes(`port ${port}`),
  );
  return {
    url: `http://127.0.0.1:${port}/${transport === 'sse' ? 'sse' : 'mcp'}`,
    stop: async () => (child.kill('SIGKILL'), void (await exited)),
  };
}
