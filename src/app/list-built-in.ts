import { tmpdir } from 'node:os';
import { pino } from 'pino';
import { z } from 'zod';
import type { BuiltInServer } from '../../tools/built-in-server.js';
import { loadServers } from '../../tools/load-servers.js';
import { isObject, mapValues, own, type Json, type JsonObject } from '../domain/json.js';
import type { ServerOffer, Toolbox } from '../domain/tool.js';
import { ServerConfig } from '../platform/config/server.js';
import { MissingVariable, Variables } from '../platform/config/variables.js';
import { listInProcess } from './list-in-process.js';

/**
 * The tools of those among `names` that are built in, the same on every machine: no variable is read, and no program is
 * looked for. A server whose tools follow from its settings is listed only if it has them.
 */
export async function listBuiltIn(
  names: readonly string[],
  configured: Record<string, ServerConfig>,
  folder: string,
): Promise<Toolbox> {
  const builtInServers = await loadServers(names.map((name) => own(configured, name)?.built_in ?? name));
  const all = builtInServers({
    dataDir: tmpdir(),
    configFolder: folder,
    repositoriesOf: () => [],
    log: pino({ enabled: false }),
  });
  const toolbox = new Map<string, ServerOffer>();
  for (const name of names) {
    const settings = own(configured, name) ?? ServerConfig.parse({});
    const { command, url, built_in = name, settings: written = {} } = settings;
    const server = (command ?? url) === undefined ? all.find((each) => each.name === built_in) : undefined;
    const created = server && create(server, readable(server, written, new Variables({}, folder)));
    if (created) toolbox.set(name, { status: 'available', tools: await listInProcess(created, { name, settings }) });
    else if (server && own(configured, name))
      toolbox.set(name, {
        status: 'unavailable',
        reason: `the settings of "${name}" are wrong; \`launchgate doctor\` says how`,
      });
  }
  return toolbox;
}

/** Key by key, because an address that comes from a variable is not valid here, and no tool depends on it. */
function readable({ settings }: BuiltInServer, written: JsonObject, variables: Variables): object {
  const shape: z.ZodRawShape = settings instanceof z.ZodObject ? settings.shape : {};
  return mapValues(shape, (schema, key) => {
    const value = own(written, key);
    return z.safeParse(schema, value && filled(value, variables)).data;
  });
}

/** Most servers have the same tools whatever their settings. One that does not fails here without them. */
function create(server: BuiltInServer, settings: unknown): ReturnType<BuiltInServer['createServer']> | undefined {
  try {
    return server.createServer(settings);
  } catch {
    return undefined;
  }
}

/** A variable with no fallback stays as it is written. */
function filled(value: Json, variables: Variables): Json {
  if (Array.isArray(value)) return value.map((item) => filled(item, variables));
  if (isObject(value)) return mapValues(value, (item) => filled(item, variables));
  try {
    return typeof value === 'string' ? variables.fill(value) : value;
  } catch (error) {
    if (error instanceof MissingVariable) return value;
    throw error;
  }
}
