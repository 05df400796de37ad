import { suggestion } from '../domain/wording.js';
import { ServerConfig } from '../platform/config/server.js';
import { needsSettings, type InProcessServer } from './built-in-endpoint.js';

export interface ServerDefinition {
  name: string;
  settings: ServerConfig;
  inProcess?: InProcessServer;
  /** Where its steps go: the operator's queue, or this host's for a built-in server that keeps state on it. */
  taskQueue?: string;
}

/** The configured servers, and the built-in ones that work with no settings. */
export function defineServers(
  configured: Record<string, ServerConfig>,
  builtIn: readonly InProcessServer[],
  hostQueue?: string,
): Map<string, ServerDefinition> {
  const implied = builtIn
    .filter((server) => !needsSettings(server))
    .map(({ name }) => [name, ServerConfig.parse({})] as const);
  const define = (name: string, settings: ServerConfig): ServerDefinition => {
    const written = { name, settings, taskQueue: settings.task_queue };
    if (settings.command !== undefined || settings.url !== undefined) return written;
    const inProcess = builtIn.find((server) => server.name === (settings.built_in ?? name));
    if (inProcess) {
      const taskQueue = settings.task_queue ?? (inProcess.keepsHostState ? hostQueue : undefined);
      return { name, settings: withDefaults(settings, inProcess), inProcess, taskQueue };
    }
    if (settings.built_in === undefined) return written;
    const known = builtIn.map((server) => server.name);
    throw new Error(
      `mcpServers.${name}.built_in: there is no built-in server "${settings.built_in}"${suggestion(settings.built_in, known)}`,
    );
  };
  return new Map([...implied, ...Object.entries(configured)].map(([name, settings]) => [name, define(name, settings)]));
}

/** What the operator says of a tool comes later, and so wins. */
function withDefaults(settings: ServerConfig, { description, unattended = [] }: InProcessServer): ServerConfig {
  return {
    ...settings,
    description: settings.description ?? description,
    tools: { ...Object.fromEntries(unattended.map((glob) => [glob, { unattended: true }])), ...settings.tools },
  };
}
