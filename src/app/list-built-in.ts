import { tmpdir } from 'node:os';
import { pino } from 'pino';
import { builtInServers } from '../../tools/index.js';
import { isObject, mapValues, own, type Json } from '../domain/json.js';
import type { Toolbox } from '../domain/tool.js';
import { Config } from '../platform/config/load-config.js';
import { ConfigFile } from '../platform/config/schema.js';
import { ServerConfig } from '../platform/config/server.js';
import { MissingVariable, Variables } from '../platform/config/variables.js';
import type { InProcessServer } from '../registry/built-in-endpoint.js';
import { Registry } from '../registry/registry.js';

/** Stands for a variable with no fallback. Most are an address or a credential, and this passes for either. */
const PLACEHOLDER = 'https://unset.invalid';

/**
 * The tools of those among `names` that are built in, the same on every machine: no variable is read, and no program is
 * looked for. A server whose tools follow from its settings is listed only if it has them.
 */
export async function listBuiltIn(
  names: readonly string[],
  configured: Record<string, ServerConfig>,
  folder: string,
): Promise<Toolbox> {
  const all = builtInServers({
    dataDir: tmpdir(),
    configFolder: folder,
    repositories: [],
    log: pino({ enabled: false }),
  });
  const servers = names.flatMap((name): InProcessServer[] => {
    const { command, url, built_in = name, settings = {} } = own(configured, name) ?? {};
    const server = (command ?? url) === undefined ? all.find((each) => each.name === built_in) : undefined;
    const read = server?.settings?.safeParse(filled(settings, new Variables({}, folder))).data;
    return server ? [{ name, createServer: () => server.createServer(read ?? {}) }] : [];
  });
  const overrides = servers.map(({ name }): [string, ServerConfig] => {
    const { tools, fail_when, allow } = own(configured, name) ?? {};
    return [name, ServerConfig.parse({ tools, fail_when, allow })];
  });
  const registry = new Registry(
    new Config({ ...ConfigFile.parse({}), mcpServers: Object.fromEntries(overrides) }, folder, {}),
    servers,
  );
  try {
    const toolbox = await registry.toolbox(
      'default',
      servers.map(({ name }) => name),
    );
    return new Map([...toolbox].filter(([, { status }]) => status === 'available'));
  } finally {
    await registry.stop();
  }
}

function filled(value: Json, variables: Variables): Json {
  if (Array.isArray(value)) return value.map((item) => filled(item, variables));
  if (isObject(value)) return mapValues(value, (item) => filled(item, variables));
  try {
    return typeof value === 'string' ? variables.fill(value) : value;
  } catch (error) {
    if (error instanceof MissingVariable) return PLACEHOLDER;
    throw error;
  }
}
