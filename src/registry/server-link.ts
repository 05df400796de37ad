import { ProtocolError, SdkError, SdkErrorCode, SdkHttpError } from '@modelcontextprotocol/client';
import type { ServerOffer, Tool, Unusable } from '../domain/tool.js';
import { clipped } from '../domain/wording.js';
import type { Config } from '../platform/config/load-config.js';
import { MissingVariable } from '../platform/config/variables.js';
import { counter, gauge } from '../platform/metrics.js';
import { within } from '../platform/timers.js';
import { builtInEndpoint, textsIn } from './built-in-endpoint.js';
import { Connection } from './connection.js';
import type { ServerDefinition } from './define-servers.js';
import { configuredEndpoint, transportOf, type Endpoint } from './endpoint.js';
import { explain, rootOf } from './explain.js';
import type { Health } from './health.js';
import { TurnedAway } from './never-sent.js';

export type Reached = { status: 'available'; tools: ReadonlyMap<string, Tool>; connection: Connection } | Unusable;

/** A server that is down is not started again for every step that waits for it. The pause doubles with each failure. */
const SHORTEST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 15_000;
/** Each new try is waited for this long, however long the server was silent before: it may have recovered. */
const GRACE_MS = 3000;

const isUp = gauge('launchgate_server_up', "Whether this process's last try to reach the server succeeded.", [
  'server',
]);
const failures = counter('launchgate_server_failures_total', 'Tries to reach the server that failed.', ['server']);

/** One tenant's connection to one server: made when first needed, kept open, and made again when it breaks. */
export class ServerLink {
  private opening?: Promise<Connection>;
  /** What `opening` gave, once it has. */
  private current?: Connection;
  private failure?: { at: number; pauseMs: number; reached: Unusable };
  /** Since when it has owed an answer. A try that timed out does not end that. */
  private silentSince?: number;
  /** When the try that is under way began. */
  private tryingSince?: number;
  private readonly seen: Omit<Health, 'variables'>;
  private readonly connections = new Set<Connection>();
  private isClosed = false;

  constructor(
    private readonly server: ServerDefinition,
    private readonly config: Config,
  ) {
    const transport = transportOf(server.settings);
    this.seen = { transport, protocol_version: null, latency_ms: null, last_seen_at: null, last_error: null };
    // Prometheus sees no increase in a counter that first appears as 1.
    failures.inc({ server: server.name }, 0);
  }

  health(): Health {
    return { ...this.seen, variables: variablesOf(this.server, this.config) };
  }

  /** With a tool list that was asked for no earlier than `since`. A failure older than that cuts its pause short. */
  async reach(since: number): Promise<Reached> {
    const { failure } = this;
    const begunAt = performance.now();
    if (failure && begunAt < failure.at + (failure.at < since ? SHORTEST_PAUSE_MS : failure.pauseMs))
      return failure.reached;
    this.silentSince ??= begunAt;
    this.tryingSince ??= begunAt;
    try {
      const reached = await this.connected(since);
      [this.failure, this.silentSince, this.tryingSince] = [undefined, undefined, undefined];
      isUp.set({ server: this.server.name }, 1);
      return reached;
    } catch (error) {
      // Those who waited for the same try count as one failure.
      return this.failure && this.failure !== failure ? this.failure.reached : this.failed(error, begunAt);
    }
  }

  /** `patienceMs` counts from when the server fell silent, so it is spent once, and not by each request. */
  async offer(since: number, patienceMs: number): Promise<ServerOffer> {
    const reaching = this.reach(since);
    const now = performance.now();
    const { silentSince = now, tryingSince = now } = this;
    const waitUntil = Math.max(silentSince + patienceMs, tryingSince + Math.min(patienceMs, GRACE_MS));
    const reached = await within(Math.max(0, waitUntil - now), reaching);
    if (reached?.status === 'available') return { status: 'available', tools: reached.tools };
    const reason = `the server "${this.server.name}" has not answered yet; try again`;
    return reached ?? this.failure?.reached ?? { status: 'unavailable', reason };
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.connections].map((connection) => connection.close()));
  }

  private async connected(since: number): Promise<Reached> {
    // An old session may be gone without our knowing; only a new one shows that the server is.
    const known = await this.opening;
    const tools = known?.isUsable ? await known.tools(since).catch(() => known.retire()) : undefined;
    if (known?.isUsable && tools) return { status: 'available', tools, connection: known };
    const connection = await this.replace(known);
    return { status: 'available', tools: await connection.tools(0), connection };
  }

  private failed(error: unknown, begunAt: number): Unusable {
    const at = performance.now();
    const isUnset = error instanceof MissingVariable;
    const message = explain(error);
    const reached: Unusable = {
      status: isUnset ? 'missing_credentials' : 'unavailable',
      reason: `the server "${this.server.name}" cannot be used: ${message}`,
    };
    // Looking at a variable again costs nothing.
    const pauseMs = this.failure && !isUnset ? Math.min(2 * this.failure.pauseMs, LONGEST_PAUSE_MS) : SHORTEST_PAUSE_MS;
    this.failure = { at, pauseMs, reached };
    isUp.set({ server: this.server.name }, 0);
    failures.inc({ server: this.server.name });
    this.tryingSince = undefined;
    if (at - begunAt < LONGEST_PAUSE_MS) this.silentSince = undefined;
    this.seen.last_error = { at: new Date().toISOString(), message };
    return reached;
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
    const { settings, inProcess } = this.server;
    const variables = this.config.variables();
    const endpoint: Endpoint = inProcess
      ? await builtInEndpoint(inProcess, settings, variables)
      : configuredEndpoint(settings, variables, this.config.folder);
    let refusal: string | undefined;
    for (const way of endpoint.ways) {
      if (this.isClosed) throw new Error('Launchgate is stopping');
      const connection = new Connection(this.server, endpoint, way, {
        onClosed: (closed) => this.connections.delete(closed),
        onSeen: (health) => Object.assign(this.seen, health, { last_seen_at: new Date().toISOString() }),
      });
      this.connections.add(connection);
      try {
        await connection.open();
        return connection;
      } catch (error) {
        await connection.close();
        const said = connection.mask.text(connection.stderrTail).trim().slice(-500).toWellFormed();
        const fault = clipped(connection.mask.text(explain(error)), 500) + (said && `; it said: ${said}`);
        // The handshake's refusal says more than a probe's, and more than whatever the last resort ran into.
        const isLastResort = way.kind === 'sse' && refusal !== undefined;
        if (!isLastResort && !wasNotUnderstood(rootOf(error))) throw new Error(fault, { cause: error });
        if (way.mode !== 'auto') refusal ??= fault;
      }
    }
    throw new Error(refusal);
  }
}

export function variablesOf({ settings: server }: ServerDefinition, config: Config): Health['variables'] {
  const { command = '', args, env, cwd = '', url = '', headers, oauth = {}, settings = {}, envFile = '' } = server;
  return config.variables().statusOf(textsIn([command, args, env, cwd, envFile, url, headers, oauth, settings]));
}

/** The server is there, and may speak another transport or the other generation. */
function wasNotUnderstood(error: unknown): boolean {
  if (error instanceof TurnedAway) return error.status === 404;
  if (error instanceof ProtocolError || error instanceof SdkHttpError || error instanceof SyntaxError) return true;
  return error instanceof SdkError && error.code === SdkErrorCode.ClientHttpUnexpectedContent;
}
