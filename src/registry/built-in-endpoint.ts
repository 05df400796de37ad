import { InMemoryTransport, type Transport } from '@modelcontextprotocol/client';
import type { z } from 'zod';
import { checkShape, fieldErrors } from '../domain/faults.js';
import { isObject, mapValues, walk, type Json, type JsonObject } from '../domain/json.js';
import type { ServerConfig } from '../platform/config/server.js';
import type { Variables } from '../platform/config/variables.js';
import { Credentials } from './credentials.js';
import type { Endpoint } from './endpoint.js';

/** A server in this process. It is reached over MCP like any other. */
export interface InProcessServer<Settings = unknown> {
  name: string;
  description?: string;
  settings?: z.ZodType<Settings>;
  credentials?: readonly string[];
  mixed?: readonly string[];
  unattended?: readonly string[];
  keepsHostState?: boolean;
  createServer(settings: Settings): { connect(transport: Transport): Promise<void> };
  unavailable?(settings: Settings): Promise<string | undefined>;
}

export function needsSettings({ settings }: InProcessServer): boolean {
  return settings?.safeParse({}).success === false;
}

/** Reads the server's credentials afresh. */
export async function builtInEndpoint(
  server: InProcessServer,
  { settings: written = {}, credentials: declared }: ServerConfig,
  variables: Variables,
): Promise<Endpoint> {
  const { filled, settings } = await readSettings(server, written, variables);
  const [transport, serverSide] = InMemoryTransport.createLinkedPair();
  await server.createServer(settings).connect(serverSide);

  const isCredential = ([key]: [string, Json]): boolean => server.credentials?.includes(key) ?? false;
  const pinned = Object.entries(filled).filter((entry) => !isCredential(entry));
  const credentials = new Credentials(declared);
  for (const [key, value] of Object.entries(filled).filter(isCredential)) {
    if (server.mixed?.includes(key) && isObject(value)) {
      for (const [name, item] of Object.entries(value))
        for (const text of textsIn(item)) credentials.addNamed(name, text);
    } else for (const text of textsIn(value)) credentials.add(text);
  }
  return {
    ways: [{ kind: 'built_in', mode: 'legacy', transport: () => transport }],
    address: pinned.length === 0 ? 'built-in' : { built_in: server.name, ...Object.fromEntries(pinned) },
    credentials,
  };
}

/** Throws if they are wrong, or if the server cannot work with them on this machine. */
export async function readSettings(
  server: InProcessServer,
  written: JsonObject,
  variables: Variables,
): Promise<{ filled: JsonObject; settings: unknown }> {
  const filled = mapValues(written, (value) => fill(value, variables));
  const settings = checked(server, filled);
  const obstacle = await server.unavailable?.(settings);
  if (obstacle) throw new Error(obstacle);
  return { filled, settings };
}

function checked(server: InProcessServer, settings: JsonObject): unknown {
  if (!server.settings) {
    if (Object.keys(settings).length > 0) throw new Error('it takes no "settings"; remove them');
    return undefined;
  }
  const { value, faults } = checkShape(server.settings, settings);
  if (!faults) return value;
  const errors = fieldErrors(faults, ['settings']);
  throw new Error(errors.map(({ field, message }) => `${field}: ${message}`).join('; '));
}

function fill(value: Json, variables: Variables): Json {
  if (Array.isArray(value)) return value.map((item) => fill(item, variables));
  if (isObject(value)) return mapValues(value, (item) => fill(item, variables));
  return typeof value === 'string' ? variables.fill(value) : value;
}

export function textsIn(value: Json): string[] {
  return [...walk(value)].flatMap(([part]) => (typeof part === 'string' ? [part] : []));
}
