import { resolve } from 'node:path';
import { parseEnv } from 'node:util';
import type { Transport } from '@modelcontextprotocol/client';
import { mapValues, type Json } from '../domain/json.js';
import type { ClientCredentials, ServerConfig } from '../platform/config/server.js';
import type { Variables } from '../platform/config/variables.js';
import { AccessTokens } from './access-tokens.js';
import { Credentials } from './credentials.js';
import type { TransportKind } from './health.js';
import { HttpTransport } from './http-transport.js';
import { Remote } from './remote.js';
import { SseTransport } from './sse-transport.js';
import { StdioTransport } from './stdio-transport.js';
import { WebSocketTransport } from './websocket-transport.js';

/** A transport and a generation of the protocol that a server may speak. */
export interface Way {
  kind: TransportKind;
  mode: 'legacy' | 'auto' | { pin: string };
  transport(): Transport;
}

export interface Endpoint {
  /** Tried in order, for as long as the server answers that it does not understand. */
  ways: Way[];
  /** Where calls go, for the tool's pin. Headers and `env` are left out, so that a credential can be rotated. */
  address: Json;
  credentials: Credentials;
}

const NEW_GENERATION = { pin: '2026-07-28' };

/** Reads the server's credentials afresh. */
export function configuredEndpoint(server: ServerConfig, variables: Variables, folder: string): Endpoint {
  const credentials = new Credentials(server.credentials);
  const endpoint =
    server.command === undefined
      ? remoteEndpoint(server, variables, credentials)
      : processEndpoint(server.command, server, variables, credentials, folder);
  for (const [source, value] of variables.values) {
    if (source.startsWith('file:')) credentials.add(value);
    else credentials.addNamed(source.slice('env:'.length), value);
  }
  return endpoint;
}

/** As far as its settings tell. Connecting may show that `http` is `sse`. */
export function transportOf({ type, command, url }: ServerConfig): TransportKind {
  if (url === undefined) return command === undefined ? 'built_in' : 'stdio';
  return /^\s*wss?:/i.test(url) ? 'websocket' : (type ?? 'http');
}

function processEndpoint(
  written: string,
  server: ServerConfig,
  variables: Variables,
  credentials: Credentials,
  folder: string,
): Endpoint {
  const fill = (text: string): string => variables.fill(text);
  const [command, args] = [fill(written), server.args.map(fill)];
  const cwd = resolve(folder, fill(server.cwd ?? '.'));
  const fromFile = server.envFile === undefined ? {} : parseEnv(variables.fileText(fill(server.envFile)));
  const given = { ...fromFile, ...mapValues(server.env, (value) => value && fill(value)) };
  const entries = Object.entries(given).filter((entry): entry is [string, string] => typeof entry[1] === 'string');
  for (const [name, value] of entries) credentials.addNamed(name, value);
  credentials.addArguments(args);
  const transport = (): Transport => new StdioTransport({ command, args, cwd, env: Object.fromEntries(entries) });
  // A relative path means another thing in another folder. As written, because each machine may resolve it otherwise.
  const address = server.cwd === undefined ? [command, ...args] : { cwd: server.cwd, command: [command, ...args] };
  return { ways: streamWays('stdio', transport, server), address, credentials };
}

function remoteEndpoint(server: ServerConfig, variables: Variables, credentials: Credentials): Endpoint {
  if (server.url === undefined) throw new Error('give it a "command" or a "url"');
  const address = variables.fill(server.url).trim();
  if (!/^(https?|wss?):\/\//i.test(address) || !URL.canParse(address))
    throw new Error('its "url" must start with http://, https://, ws:// or wss://');
  const url = new URL(address);
  if (url.username || url.password)
    throw new Error('its "url" may not hold a user or a password; send them in "headers"');
  const headers = mapValues(server.headers, (value) => variables.fill(value).trim());
  for (const [name, value] of Object.entries(headers)) credentials.addNamed(name, value);
  credentials.addAddress(address);
  const client = server.oauth && (mapValues(server.oauth, (value) => variables.fill(value)) as ClientCredentials);
  if (client) credentials.add(client.client_secret);

  const remote = new Remote(url, headers, credentials, client && AccessTokens.of(client));
  return { ways: remoteWays(remote, { ...server, url: address }), address, credentials };
}

function remoteWays(remote: Remote, server: ServerConfig): Way[] {
  const kind = transportOf(server);
  if (kind === 'websocket') return streamWays(kind, () => new WebSocketTransport(remote), server);
  const sse: Way = { kind: 'sse', mode: 'legacy', transport: () => new SseTransport(remote) };
  if (kind === 'sse') return [sse];
  const http = (mode: Way['mode']): Way => ({ kind, mode, transport: () => new HttpTransport(remote) });
  if (server.protocol === '2026-07-28') return [http(NEW_GENERATION)];
  // `auto` falls back by itself, but not where an old server fails on its probe.
  return [...(server.protocol === 'auto' ? [http('auto')] : []), http('legacy'), sse];
}

/** The old generation first: a probe for the new one ends some old servers, and others never answer it. */
function streamWays(kind: TransportKind, transport: () => Transport, { protocol }: ServerConfig): Way[] {
  const [older, newer]: [Way, Way] = [
    { kind, transport, mode: 'legacy' },
    { kind, transport, mode: NEW_GENERATION },
  ];
  return { auto: [older, newer], '2025-11-25': [older], '2026-07-28': [newer] }[protocol];
}
