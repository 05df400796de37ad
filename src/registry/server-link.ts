import { Mask } from '../domain/run/mask.js';
import type { ServerOffer, Tool } from '../domain/tool.js';
import { clipped } from '../domain/wording.js';
import type { Config } from '../platform/config/load-config.js';
import type { ServerConfig } from '../platform/config/schema.js';
import { MissingVariable } from '../platform/config/variables.js';
import { builtInEndpoint, type InProcessServer } from './built-in-endpoint.js';
import { Connection } from './connection.js';
import { configuredEndpoint, type Endpoint } from './endpoint.js';
import { explain } from './read-reply.js';
import { StdioTransport } from './stdio-transport.js';

export interface ServerDefinition {
  name: string;
  settings: ServerConfig;
  inProcess?: InProcessServer;
}

export type Reached =
  | { status: 'available'; tools: ReadonlyMap<string, Tool>; connection: Connection }
  | Exclude<ServerOffer, { status: 'available' }>;

/** A server that is down is not started again for every step that waits for it. */
const REMEMBER_FAILURE_MS = 500;
/** A value this short is a port or a flag, not a credential. */
const SHORTEST_CREDENTIAL = 8;

/** One tenant's connection to one server: made when first needed, kept open, and made again when it breaks. */
export class ServerLink {
  private opening?: Promise<Connection>;
  /** What `opening` gave, once it has. */
  private current?: Connection;
  private failure?: { until: number; reached: Reached };
  private readonly connections = new Set<Connection>();
  private isClosed = false;

  constructor(
    private readonly server: ServerDefinition,
    private readonly config: Config,
  ) {}

  /** With a tool list that was asked for no earlier than `since`. */
  async reach(since: number): Promise<Reached> {
    if (this.failure && performance.now() < this.failure.until) return this.failure.reached;
    try {
      // An old session may be gone without our knowing; only a new one shows that the server is.
      const known = await this.opening;
      const tools = known?.isUsable ? await known.tools(since).catch(() => known.retire()) : undefined;
      if (known?.isUsable && tools) return { status: 'available', tools, connection: known };
      const connection = await this.replace(known);
      return { status: 'available', tools: await connection.tools(0), connection };
    } catch (error) {
      const status = error instanceof MissingVariable ? 'missing_credentials' : 'unavailable';
      const reached: Reached = { status, reason: `the server "${this.server.name}" cannot be used: ${explain(error)}` };
      this.failure = { until: performance.now() + REMEMBER_FAILURE_MS, reached };
      return reached;
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.connections].map((connection) => connection.close()));
  }

  /** Those who find the same connection broken share one new one. */
  private replace(broken: Connection | undefined): Promise<Connection> {
    if (this.opening && (!broken || this.current !== broken)) return this.opening;
    this.current = undefined;
    const opening = this.open().then((connection) => (this.current = connection));
    this.opening = opening;
    opening.catch(() => (this.opening = undefined));
    return opening;
  }

  private async open(): Promise<Connection> {
    const { name, settings, inProcess } = this.server;
    const variables = this.config.variables();
    const endpoint: Endpoint = inProcess
      ? await builtInEndpoint(inProcess, settings.settings ?? {}, variables)
      : configuredEndpoint(settings, variables, this.config.folder);
    if (this.isClosed) throw new Error('Launchgate is stopping');
    const mask = new Mask(endpoint.credentials.filter(({ length }) => length >= SHORTEST_CREDENTIAL));
    const connection = new Connection(name, settings, endpoint, mask, (closed) => this.connections.delete(closed));
    this.connections.add(connection);
    try {
      await connection.open();
      await connection.tools(0);
      return connection;
    } catch (error) {
      await connection.close();
      const said =
        endpoint.transport instanceof StdioTransport ? mask.text(endpoint.transport.stderrTail).trim().slice(-500) : '';
      throw new Error(clipped(mask.text(explain(error)), 500) + (said && `; it said: ${said.toWellFormed()}`), {
        cause: error,
      });
    }
  }
}
