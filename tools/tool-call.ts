import type { CallToolResult, ServerContext } from '@modelcontextprotocol/server';

export interface Attachment {
  /** A file's name, with its extension. */
  name: string;
  mimeType: string;
  content: string | Uint8Array;
}

/** One call of a built-in tool: who makes it, and what the tool can say beside its result. */
export class ToolCall {
  readonly attachments: CallToolResult['content'] = [];
  /** A tool that uses a model sets it, and the plan is charged this in place of `tokenLimit`. */
  tokensUsed?: number;
  private notices = 0;

  constructor(private readonly request: ServerContext['mcpReq']) {}

  get tenant(): string | undefined {
    return this.meta('tenant');
  }

  get planId(): string | undefined {
    return this.meta('plan_id');
  }

  get stepId(): string | undefined {
    return this.meta('step_id');
  }

  /** The id of the event that recorded this call's start. */
  get auditId(): string | undefined {
    return this.meta('audit_id');
  }

  /** The same on every try of one step. */
  get idempotencyKey(): string | undefined {
    return this.meta('idempotency_key');
  }

  /** The model tokens that the plan's budget has set aside for this call. */
  get tokenLimit(): number | undefined {
    return Number(this.meta('token_limit')) || undefined;
  }

  /** Aborts when the caller has stopped waiting. */
  get signal(): AbortSignal {
    return this.request.signal;
  }

  /** Shown on the running step. A notice that cannot be delivered is dropped. */
  progress(message: string): void {
    const progressToken = this.request._meta?.progressToken;
    if (progressToken === undefined) return;
    const params = { progressToken, progress: ++this.notices, message };
    this.request.notify({ method: 'notifications/progress', params }).catch(() => undefined);
  }

  /** Returns a file with the result, as an MCP resource. It becomes an artifact of the plan. */
  attach({ name, mimeType, content }: Attachment): void {
    const body = typeof content === 'string' ? { text: content } : { blob: Buffer.from(content).toString('base64') };
    const uri = `attachment:///${encodeURIComponent(name)}`;
    this.attachments.push({ type: 'resource', resource: { uri, mimeType, ...body } });
  }

  private meta(name: string): string | undefined {
    const value = this.request._meta?.[`launchgate/${name}`];
    return typeof value === 'string' && value !== '' ? value : undefined;
  }
}
