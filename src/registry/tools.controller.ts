import { Controller, Get, Query } from '@nestjs/common';
import { z } from 'zod';
import { closed } from '../domain/faults.js';
import { isAllowed } from '../domain/glob.js';
import type { Principal } from '../domain/principal.js';
import { Tool } from '../domain/tool.js';
import { Answers } from '../platform/http/answers.js';
import { Actor, RequiresAnyRole } from '../platform/http/permissions.js';
import { PAGE_QUERY, pageByName, pageSchema, type Page, type PageQuery } from '../platform/paging.js';
import { Registry } from './registry.js';

const ServerView = z
  .object({
    name: z.string(),
    status: z.enum(['available', 'not_configured', 'missing_credentials', 'unavailable']),
    reason: z.string().nullable(),
    tools: z.number(),
  })
  .meta({ id: 'Server' });
type ServerView = z.infer<typeof ServerView>;

@Controller('v1')
export class ToolsController {
  constructor(private readonly registry: Registry) {}

  @Get('tools')
  @RequiresAnyRole()
  @Answers('List the tools that your plans may call', pageSchema(Tool))
  async tools(@Actor() actor: Principal, @Query({ schema: closed(PAGE_QUERY) }) query: PageQuery): Promise<Page<Tool>> {
    const toolbox = await this.registry.toolbox(actor.tenant, this.registry.serversOf(actor.tenant));
    const tools = [...toolbox.values()].flatMap((offer) =>
      offer.status === 'available' ? [...offer.tools.values()] : [],
    );
    return pageByName(
      tools.filter(({ name }) => isAllowed(actor.tools, name)),
      query,
      ({ name }) => name,
    );
  }

  @Get('servers')
  @RequiresAnyRole()
  @Answers('List the MCP servers, and why one cannot be used', pageSchema(ServerView))
  async servers(
    @Actor() actor: Principal,
    @Query({ schema: closed(PAGE_QUERY) }) query: PageQuery,
  ): Promise<Page<ServerView>> {
    const toolbox = await this.registry.toolbox(actor.tenant, this.registry.serversOf(actor.tenant));
    const servers = [...toolbox].map(([name, offer]): ServerView => {
      const { status } = offer;
      return status === 'available'
        ? { name, status, reason: null, tools: offer.tools.size }
        : { name, status, reason: offer.reason, tools: 0 };
    });
    return pageByName(servers, query, ({ name }) => name);
  }
}
