import { createHash, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, isJSONRPCRequest, type McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { pino } from 'pino';
import type { BuiltInServer } from '../../tools/built-in-server.js';
import { own } from '../domain/json.js';
import { messageOf } from '../domain/refusal.js';
import { suggestion } from '../domain/wording.js';
import { loadConfig, type Config } from '../platform/config/load-config.js';
import { assertMigrated, openDatabase } from '../platform/database.js';
import type { Logger } from '../platform/log.js';
import { keyIn, loadSettings } from '../platform/settings.js';
import type { Stoppable } from '../platform/timers.js';
import { readSettings } from '../registry/built-in-endpoint.js';
import { offlineServers } from './offline-registry.js';
import { devInfoIn, serviceEnv } from './service-env.js';
import { Teardown } from './teardown.js';

export interface ToolServing {
  name: string;
  configFile?: string;
  dataDir: string;
  env: NodeJS.ProcessEnv;
  /** Every call is this tenant's. Without it a call names its own, or else is `default`'s. */
  tenant?: string;
  /** Without it, over standard input and output. */
  http?: { host: string; port: number };
}

const TOKEN = 'LAUNCHGATE_TOOLS_TOKEN';

/** One built-in server by itself, in both generations of MCP. No plan, approval or record stands before its tools. */
export async function serveTools(serving: ToolServing): Promise<Stoppable> {
  const { name, dataDir, env, tenant, http } = serving;
  const token = http && (keyIn(env, TOKEN) ?? refuse(`Set ${TOKEN} to the bearer token that callers must send.`));
  const config = loadConfig(serving.configFile, env);
  // Standard output may be the protocol's.
  const log = pino({ level: env.LAUNCHGATE_LOG_LEVEL || 'info' }, process.stderr);
  const teardown = new Teardown(log);
  try {
    const server = pick(name, config, await builtInsOf(serving, config, log, teardown));
    if (server.keepsHostState && devInfoIn(dataDir))
      refuse(`\`launchgate dev\` keeps what "${name}" makes in ${dataDir}. Give this one its own --data-dir.`);
    const written = own(config.file.mcpServers, name)?.settings ?? {};
    const { settings } = await readSettings(server, written, config.variables()).catch((cause: unknown) =>
      refuse(`The server "${name}" cannot be used: ${messageOf(cause)}`),
    );
    teardown.add({ stop: async () => server.stop?.() });
    await server.start?.();
    const create = (): McpServer => forTenant(server.createServer(settings), tenant);
    const listener = http && token ? await listen(create, http, token) : serveStdio(create);
    teardown.add({ stop: () => listener.close() });
    log.info({ server: name, ...http }, 'tools ready');
    return teardown;
  } catch (error) {
    await teardown.stop();
    throw error;
  }
}

/** With the service's database, where there is one: some keep their data in it. */
async function builtInsOf(
  { env: given, dataDir }: ToolServing,
  config: Config,
  log: Logger,
  teardown: Teardown,
): Promise<readonly BuiltInServer[]> {
  const env = serviceEnv(given, dataDir);
  if (!env.DATABASE_URL) return offlineServers(config, dataDir);
  const [{ Core }, { SCHEMA }] = await Promise.all([import('./core.js'), import('./schema.js')]);
  const settings = loadSettings(env, dataDir);
  const database = await openDatabase(settings.databaseUrl, SCHEMA, log);
  teardown.add({ stop: () => database.destroy() });
  await assertMigrated(database);
  const core = new Core(settings, config, database, dataDir, log);
  teardown.add(core.temporal);
  return core.builtIn;
}

function pick(name: string, config: Config, builtIn: readonly BuiltInServer[]): BuiltInServer {
  const kind = own(config.file.mcpServers, name)?.built_in ?? name;
  const known = builtIn.map((server) => server.name);
  return (
    builtIn.find((server) => server.name === kind) ??
    refuse(`There is no built-in server "${kind}"${suggestion(kind, known)}`)
  );
}

/** A built-in tool works for the tenant that its call names, and other clients name none. */
function forTenant(server: McpServer, tenant: string | undefined): McpServer {
  const connect = server.connect.bind(server);
  server.connect = async (transport) => {
    await connect(transport);
    const deliver = transport.onmessage;
    transport.onmessage = (message, extra) => {
      if (!isJSONRPCRequest(message)) return deliver?.(message, extra);
      const meta = message.params?._meta;
      const _meta = { ...meta, 'launchgate/tenant': tenant ?? meta?.['launchgate/tenant'] ?? 'default' };
      deliver?.({ ...message, params: { ...message.params, _meta } }, extra);
    };
  };
  return server;
}

async function listen(
  create: () => McpServer,
  { host, port }: { host: string; port: number },
  token: string,
): Promise<{ close(): Promise<void> }> {
  const handler = createMcpHandler(create);
  const handle = toNodeHandler(handler);
  const hashOf = (text: string): Buffer => createHash('sha256').update(text).digest();
  const server = createServer((request, response) => {
    const { authorization = '', origin } = request.headers;
    const given = /^Bearer +(.+)$/i.exec(authorization)?.[1] ?? '';
    // Only a browser sends an Origin, and no page has any business here.
    if (origin !== undefined) response.writeHead(403).end();
    else if (!timingSafeEqual(hashOf(given), hashOf(token)))
      response.writeHead(401, { 'www-authenticate': 'Bearer' }).end();
    else if (request.url?.split('?')[0] !== '/mcp') response.writeHead(404).end();
    else void handle(request, response);
  }).listen(port, host);
  await once(server, 'listening').catch((cause: unknown) =>
    refuse(`Cannot listen on ${host}:${port}: ${messageOf(cause)}. Choose another with --port.`),
  );
  return {
    close: async () => {
      server.close();
      await handler.close();
      server.closeAllConnections();
    },
  };
}

function refuse(message: string): never {
  throw new Error(message);
}
