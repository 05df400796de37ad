import { resolve } from 'node:path';
import type { Transport } from '@modelcontextprotocol/client';
import { mapValues, type Json } from '../domain/json.js';
import type { ServerConfig } from '../platform/config/schema.js';
import type { Variables } from '../platform/config/variables.js';
import { HttpTransport } from './http-transport.js';
import { StdioTransport } from './stdio-transport.js';

export interface Endpoint {
  transport: Transport;
  /** Where calls go, for the tool's pin. Headers and `env` are left out, so that a credential can be rotated. */
  address: Json;
  /** Whatever in its settings may be a credential, whether written out or read from a variable. */
  credentials: string[];
}

/** Reads the server's credentials afresh. */
export function configuredEndpoint(server: ServerConfig, variables: Variables, folder: string): Endpoint {
  const fill = (text: string): string => variables.fill(text);
  if (server.command !== undefined) {
    const [command, args] = [fill(server.command), server.args.map(fill)];
    const cwd = resolve(folder, fill(server.cwd ?? '.'));
    const env = mapValues(server.env, fill);
    const credentials = [...variables.values, ...Object.values(env), ...args.flatMap(credentialsIn)];
    return { transport: new StdioTransport({ command, args, cwd, env }), address: [command, ...args], credentials };
  }
  if (server.url === undefined) throw new Error('give it a "command" or a "url"');
  const url = fill(server.url);
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new Error('its "url" must start with http:// or https://');
  if (new URL(url).username || new URL(url).password)
    throw new Error('its "url" may not hold a user or a password; send them in "headers"');
  const headers = mapValues(server.headers, fill);
  const tokens = Object.values(headers).map(withoutScheme);
  return {
    transport: new HttpTransport(url, headers),
    address: url,
    credentials: [...variables.values, ...tokens, ...credentialsIn(url)],
  };
}

function credentialsIn(address: string): string[] {
  if (!URL.canParse(address)) return [];
  const { password, searchParams } = new URL(address);
  return [password, ...searchParams.values()];
}

export function withoutScheme(authorization: string): string {
  return authorization.replace(/^(Bearer|Basic|Token) +/i, '');
}
