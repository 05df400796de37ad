import { Client, type ReadResourceResult, type Tool as ListedTool } from '@modelcontextprotocol/client';
import { isAllowed } from '../domain/glob.js';
import type { JsonObject } from '../domain/json.js';
import type { Mask } from '../domain/run/mask.js';
import type { Outcome } from '../domain/run/one-step.js';
import type { Tool } from '../domain/tool.js';
import type { ServerConfig } from '../platform/config/schema.js';
import { VERSION } from '../platform/package-root.js';
import { describeTool } from './describe-tool.js';
import type { Endpoint } from './endpoint.js';
import { outcomeOfError, outcomeOfReply } from './read-reply.js';
import { StdioTransport } from './stdio-transport.js';

/** `npx` may have to download the server first. */
const CONNECT_MS = 60_000;
const LIST_MS = 20_000;

export interface ToolCall {
  tool: Tool;
  args: JsonObject;
  meta: Record<string, string>;
  /** How long the request stays open. */
  openMs: number;
}

/** One session with one server. */
export class Connection {
  /** False once it has closed or is in doubt. Its calls in flight go on. */
  isUsable = true;
  private readonly client = new Client({ name: 'launchgate', version: VERSION });
  private definitions = new Map<string, ListedTool>();
  private listing?: { begunAt: number; tools: Promise<ReadonlyMap<string, Tool>> };
  private inFlight = 0;

  constructor(
    private readonly server: string,
    private readonly config: ServerConfig,
    private readonly endpoint: Endpoint,
    /** Of the server's own credentials. */
    readonly mask: Mask,
    private readonly onClosed: (connection: Connection) => void,
  ) {}

  async open(): Promise<void> {
    this.client.setNotificationHandler('notifications/tools/list_changed', () => void (this.listing = undefined));
    this.client.onclose = () => {
      this.isUsable = false;
      this.onClosed(this);
    };
    await this.client.connect(this.endpoint.transport, { timeout: CONNECT_MS });
  }

  /** The allowed tools, from a list that was asked for no earlier than `since` (on `performance.now()`). */
  tools(since: number): Promise<ReadonlyMap<string, Tool>> {
    if (!this.listing || this.listing.begunAt < since)
      this.listing = { begunAt: performance.now(), tools: this.list() };
    return this.listing.tools;
  }

  /** Never rejects: a failure is an outcome too. */
  async call({ tool, args, meta, openMs }: ToolCall): Promise<Outcome> {
    const name = tool.name.slice(this.server.length + 1);
    const listed = this.definitions.get(name);
    // The SDK reports a result off its schema like an unknown tool, which would hide that the tool ran.
    const toolDefinition = listed && { ...listed, outputSchema: undefined };
    this.inFlight++;
    try {
      const reply = await this.client.callTool(
        { name, arguments: args, _meta: meta },
        { timeout: openMs, toolDefinition },
      );
      return outcomeOfReply(reply, tool);
    } catch (error) {
      const outcome = outcomeOfError(error);
      if (outcome.kind !== 'lost' && outcome.kind !== 'unsent') return outcome;
      this.isUsable = false;
      const { transport } = this.endpoint;
      const hasEnded = transport instanceof StdioTransport && transport.hasEnded;
      const why = `the server "${this.server}" ${hasEnded ? 'exited before it answered' : `gave no answer: ${outcome.why}`}`;
      return outcome.kind === 'lost'
        ? { kind: 'lost', why, hasEnded }
        : { ...outcome, why: `cannot reach "${this.server}": ${outcome.why}` };
    } finally {
      this.inFlight--;
      if (!this.isUsable) this.retire();
    }
  }

  readResource(uri: string, meta: Record<string, string>): Promise<ReadResourceResult> {
    return this.client.readResource({ uri, _meta: meta }, { timeout: LIST_MS, cacheMode: 'bypass' });
  }

  /** Takes no more calls, and closes after the last one in flight. */
  retire(): void {
    this.isUsable = false;
    if (this.inFlight === 0) void this.close();
  }

  async close(): Promise<void> {
    this.isUsable = false;
    await this.endpoint.transport.close().catch(() => undefined);
    this.onClosed(this);
  }

  private async list(): Promise<ReadonlyMap<string, Tool>> {
    const { tools } = await this.client.listTools(undefined, { timeout: LIST_MS, cacheMode: 'bypass' });
    const allowed = tools.filter(({ name }) => isAllowed(this.config.allow, name));
    this.definitions = new Map(allowed.map((tool) => [tool.name, tool]));
    return new Map(
      allowed.map((tool) => [tool.name, describeTool(tool, this.server, this.config, this.endpoint.address)]),
    );
  }
}
