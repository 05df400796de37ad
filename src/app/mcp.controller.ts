import { toNodeHandler, type NodeMcpRequestHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { Controller, Delete, Get, Post, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { Refusal } from '../domain/refusal.js';
import { createAgentServer } from '../mcp-server/server.js';
import { Answers } from '../platform/http/answers.js';
import { httpOrigin } from '../platform/http/origin.js';
import { Requires } from '../platform/http/permissions.js';
import { VERSION } from '../platform/package-root.js';
import { Core } from './core.js';
import { Drain } from './drain.js';

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];

/** This service as an MCP server. It keeps no session, so any API process can answer. */
@Controller('mcp')
export class McpController {
  private readonly handle: NodeMcpRequestHandler;

  constructor(
    private readonly core: Core,
    private readonly drain: Drain,
  ) {
    this.handle = toNodeHandler(
      createMcpHandler(({ authInfo }) =>
        createAgentServer(
          VERSION,
          () => Promise.resolve({ url: String(authInfo?.resource), key: authInfo?.token ?? '' }),
          authInfo?.extra?.ending as AbortSignal | undefined,
        ),
      ),
    );
  }

  @Post()
  @Requires('requester')
  @Answers('Launchgate as an MCP server, over Streamable HTTP')
  async post(@Req() request: Request, @Res() response: Response): Promise<void> {
    this.checkOrigin(request);
    // Its tools are clients of the public API, at the very address that this request came in on.
    const { localAddress = '', localPort = 0 } = request.socket;
    const resource = new URL(httpOrigin(localAddress, localPort));
    const token =
      request
        .get('authorization')
        ?.trim()
        .replace(/^Bearer\s+/i, '') ?? '';
    await this.handle(
      Object.assign(request, {
        auth: { token, resource, clientId: '', scopes: [], extra: { ending: this.drain.endOf(response) } },
      }),
      response,
      request.body,
    );
  }

  @Get()
  @Requires('requester')
  @Answers('There is no stream of notices', undefined, 405)
  stream(@Res() response: Response): void {
    response.set('allow', 'POST').end();
  }

  @Delete()
  @Requires('requester')
  @Answers('There is no session to end', undefined, 405)
  end(@Res() response: Response): void {
    this.stream(response);
  }

  /** The protocol's defence against DNS rebinding. Only a browser sends an Origin. */
  private checkOrigin(request: Request): void {
    const origin = request.get('origin');
    if (origin === undefined) return;
    const { public_url } = this.core.config.file;
    const allowed = public_url ? [...LOOPBACK_NAMES, new URL(public_url).hostname] : LOOPBACK_NAMES;
    if (URL.canParse(origin) && allowed.includes(new URL(origin).hostname)) return;
    throw new Refusal('forbidden', 'A page may call /mcp only from this machine, or from the host of "public_url".');
  }
}
