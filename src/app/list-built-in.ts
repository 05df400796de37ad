import { tmpdir } from 'node:os';
import { pino } from 'pino';
import type { BuiltInServer } from '../../tools/built-in-server.js';
import { builtInServers } from '../../tools/index.js';
import { isObject, mapValues, own, type Json } from '../domain/json.js';
import type { ServerOffer, Toolbox } from '../domain/tool.js';
import { ServerConfig } from '../platform/config/server.js';
import { MissingVariable, Variables } from '../platform/config/variables.js';
import { listInProcess } from './list-in-process.js';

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
  const toolbox = new Map<string, ServerOffer>();
  for (const name of names) {
    const settings = own(configured, name) ?? ServerConfig.parse({});
    const { command, url, built_in = name, settings: written = {} } = settings;
    const server = (command ?? url) === undefined ? all.find((each) => each.name === built_in) : undefined;
    const read = server?.settings?.safeParse(filled(written, new Variables({}, folder))).data;
    const created = server && create(server, read ?? {});
    if (created) toolbox.set(name, { status: 'available', tools: await listInProcess(created, { name, settings }) });
    else if (server && own(configured, name))
      toolbox.set(name, {
        status: 'unavailable',
        reason: `the settings of "${name}" are wrong; \`launchgate doctor\` says how`,
      });
  }
  return toolbox;
}

/** Most servers have the same tools whatever their settings. One that does not fails here without them. */
function create(server: BuiltInServer, settings: unknown): ReturnType<BuiltInServer['createServer']> | undefined {
  try {
    return server.createServer(settings);
  } catch {
    return undefined;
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
