import { suggestion } from '../domain/wording.js';
import { ServerConfig } from '../platform/config/schema.js';
import { needsSettings, type InProcessServer } from './built-in-endpoint.js';
import type { ServerDefinition } from './server-link.js';

/** The configured servers, and the built-in ones that work with no settings. */
export function defineServers(
  configured: Record<string, ServerConfig>,
  builtIn: readonly InProcessServer[],
): Map<string, ServerDefinition> {
  const implied = builtIn
    .filter((server) => !needsSettings(server))
    .map(({ name }) => [name, ServerConfig.parse({})] as const);
  const define = (name: string, settings: ServerConfig): ServerDefinition => {
    if (settings.command !== undefined || settings.url !== undefined) return { name, settings };
    const inProcess = builtIn.find((server) => server.name === (settings.built_in ?? name));
    if (inProcess) return { name, settings: withDefaults(settings, inProcess), inProcess };
    if (settings.built_in === undefined) return { name, settings };
    const known = builtIn.map((server) => server.name);
    throw new Error(
      `mcpServers.${name}.built_in: there is no built-in server "${settings.built_in}"${suggestion(settings.built_in, known)}`,
    );
  };
  return new Map([...implied, ...Object.entries(configured)].map(([name, settings]) => [name, define(name, settings)]));
}

/** What the operator says of a tool comes later, and so wins. */
function withDefaults(settings: ServerConfig, { unattended = [] }: InProcessServer): ServerConfig {
  return {
    ...settings,
    tools: { ...Object.fromEntries(unattended.map((glob) => [glob, { unattended: true }])), ...settings.tools },
  };
}
