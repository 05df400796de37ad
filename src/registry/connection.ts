import {
  Client,
  type Progress,
  type ReadResourceResult,
  type Tool as ListedTool,
  type Transport,
} from '@modelcontextprotocol/client';
import { isAllowed } from '../domain/glob.js';
import type { JsonObject } from '../domain/json.js';
import type { Mask } from '../domain/run/mask.js';
import type { Outcome } from '../domain/run/one-step.js';
import type { Tool } from '../domain/tool.js';
import { VERSION } from '../platform/package-root.js';
import { within } from '../platform/timers.js';
import { callInRounds } from './call-rounds.js';
import type { ServerDefinition } from './define-servers.js';
import { describeTool } from './describe-tool.js';
import type { Endpoint, Way } from './endpoint.js';
import type { Health } from './health.js';
import { OpenCall, Unanswered, type OnInput } from './input-requests.js';
import { TurnedAway } from './never-sent.js';
import { outcomeOfError, outcomeOfReply } from './read-reply.js';
import { StdioTransport } from './stdio-transport.js';

/** `npx` may have to download the server first. */
const CONNECT_MS = 60_000;
const LIST_MS = 20_000;

const PASSED_OVER =
  'The server asked for input while several calls were in flight, and did not say for which, so it was declined';

export interface ToolCall {
  tool: Tool;
  args: JsonObject;
  meta: Record<string, string>;
  /** How long a request stays open. */
  openMs: number;
  /** Ends the wait: the answer is then lost. */
  signal?: AbortSignal;
  onProgress?: (notice: Progress) => void;
  /** Without it, a request for input is declined. */
  onInput?: OnInput;
}

/** One session with one server. */
export class Connection {
  /** False once it has closed or is in doubt. Its calls in flight go on. */
  isUsable = true;
  private readonly client: Client;
  private readonly transport: Transport;
  private readonly unanswered = new Unanswered();
  private definitions = new Map<string, ListedTool>();
  private listing?: { begunAt: number; tools: Promise<ReadonlyMap<string, Tool>> };
  private inFlight = 0;
  private stopOpening?: (error: Error) => void;

  constructor(
    private readonly server: ServerDefinition,
    private readonly endpoint: Endpoint,
    private readonly way: Way,
    private readonly listener: { onClosed(connection: Connection): void; onSeen(health: Partial<Health>): void },
  ) {
    const forgetList = (): void => void (this.listing = undefined);
    this.transport = way.transport();
    this.client = new Client(
      { name: 'launchgate', version: VERSION },
      {
        capabilities: { elicitation: { form: {} } },
        versionNegotiation: { mode: way.mode },
        // The new generation sends change notices only to those who subscribe.
        listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged: forgetList } },
        // The SDK's default is the console, where it would garble JSON.
        logger: {},
      },
    );
    this.client.setNotificationHandler('notifications/tools/list_changed', forgetList);
    this.client.setRequestHandler('elicitation/create', async ({ params }, { mcpReq }) => {
      return (await this.unanswered.asker())?.ask(params, mcpReq.signal) ?? { action: 'decline' };
    });
    this.client.onclose = () => {
      this.isUsable = false;
      listener.onClosed(this);
    };
  }

  /** Of whatever may be one of the server's own credentials. */
  get mask(): Mask {
    return this.endpoint.credentials.errorMask;
  }

  /** What its process last wrote to standard error. */
  get stderrTail(): string {
    return this.transport instanceof StdioTransport ? this.transport.stderrTail : '';
  }

  async open(): Promise<void> {
    const stopped = new Promise<never>((_, reject) => (this.stopOpening = reject));
    const connected = this.client.connect(this.transport, { timeout: CONNECT_MS }).then(() => true);
    // The SDK times requests, but not a stream or a socket that never opens.
    if (!(await within(CONNECT_MS, Promise.race([connected, stopped]))))
      throw new Error(`it did not answer within ${CONNECT_MS / 1000} s`);
    await this.tools(0);
  }

  /** The allowed tools, from a list that was asked for no earlier than `since` (on `performance.now()`). */
  tools(since: number): Promise<ReadonlyMap<string, Tool>> {
    if (!this.listing || this.listing.begunAt < since)
      this.listing = { begunAt: performance.now(), tools: this.list() };
    return this.listing.tools;
  }

  /** Never rejects: a failure is an outcome too. A result holds none of the server's credentials. */
  async call({ tool, args, meta, openMs, signal, onProgress, onInput }: ToolCall): Promise<Outcome> {
    if (!this.isUsable) return { kind: 'unsent', why: `the connection to "${this.server.name}" has just ended` };
    const name = tool.name.slice(this.server.name.length + 1);
    const listed = this.definitions.get(name);
    // The SDK reports a result off its schema like an unknown tool, which would hide that the tool ran.
    const toolDefinition = listed && { ...listed, outputSchema: undefined };
    const options = { timeout: openMs, signal, onprogress: onProgress, toolDefinition, allowInputRequired: true };
    const params = { name, arguments: args, _meta: meta };
    const call = new OpenCall(onInput, signal);
    this.inFlight++;
    this.unanswered.add(call);
    try {
      const reply = await call.run(() =>
        callInRounds((continuation) => this.client.callTool({ ...params, ...continuation }, options), call),
      );
      return this.answered(call, outcomeOfReply(reply, tool));
    } catch (error) {
      return this.failed(call, error);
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
    this.stopOpening?.(new Error('Launchgate is stopping'));
    await this.transport.close().catch(() => undefined);
    this.listener.onClosed(this);
  }

  private answered(call: OpenCall, outcome: Outcome): Outcome {
    this.unanswered.remove(call);
    this.listener.onSeen({});
    if (outcome.kind === 'result') {
      const lacksInput = call.wasPassedOver
        ? PASSED_OVER
        : call.unmet > 0 && 'The server asked for input, and got none';
      const payload = this.endpoint.credentials.resultMask.value(outcome.payload);
      return { ...outcome, payload, ...(lacksInput && { lacksInput }) };
    }
    if (outcome.kind !== 'error' || !call.wasPassedOver) return outcome;
    return { ...outcome, error: { ...outcome.error, message: `${PASSED_OVER}. ${outcome.error.message}` } };
  }

  private failed(call: OpenCall, error: unknown): Outcome {
    const outcome = outcomeOfError(error);
    if (outcome.kind !== 'lost' && outcome.kind !== 'unsent') return this.answered(call, outcome);
    // A server that asks for a pause has not lost the session.
    if (!(error instanceof TurnedAway && error.status === 429)) this.isUsable = false;
    const { name } = this.server;
    if (outcome.kind === 'unsent') {
      this.unanswered.remove(call);
      return { ...outcome, why: `cannot reach "${name}": ${outcome.why}` };
    }
    const hasEnded = this.transport instanceof StdioTransport && this.transport.hasEnded;
    const what = hasEnded ? 'exited before it answered' : `gave no answer: ${outcome.why}`;
    return { kind: 'lost', why: `the server "${name}" ${what}`, hasEnded: hasEnded && !this.server.settings.forwards };
  }

  private async list(): Promise<ReadonlyMap<string, Tool>> {
    const begunAt = performance.now();
    const { tools } = await this.client.listTools(undefined, { timeout: LIST_MS, cacheMode: 'bypass' });
    this.listener.onSeen({
      transport: this.way.kind,
      protocol_version: this.client.getNegotiatedProtocolVersion() ?? null,
      latency_ms: Math.round(performance.now() - begunAt),
    });
    const { allow, disabledTools } = this.server.settings;
    const allowed = tools.filter(({ name }) => isAllowed(allow, name) && !disabledTools.includes(name));
    this.definitions = new Map(allowed.map((tool) => [tool.name, tool]));
    return new Map(allowed.map((tool) => [tool.name, describeTool(tool, this.server, this.endpoint.address)]));
  }
}
