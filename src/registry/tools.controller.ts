import { Controller, Get, Query } from '@nestjs/common';
import { z } from 'zod';
import { closed } from '../domain/faults.js';
import { isAllowed } from '../domain/glob.js';
import type { Principal } from '../domain/principal.js';
import { Tool } from '../domain/tool.js';
import { Answers } from '../platform/http/answers.js';
import { Actor, RequiresAnyRole } from '../platform/http/permissions.js';
import { PAGE_QUERY, pageByName, pageSchema, type Page } from '../platform/paging.js';
import { LISTING_PATIENCE_MS, Registry } from './registry.js';
import { ServerView } from './server-view.js';
import { survey, type Surveyed } from './survey.js';

const ListQuery = closed({
  ...PAGE_QUERY,
  server: z.string().optional().describe('Only this server'),
  wait_s: z.coerce
    .number()
    .min(0)
    .max(60)
    .default(LISTING_PATIENCE_MS / 1000)
    .describe('How long a server may have been silent before the answer goes without it'),
});
type ListQuery = z.infer<typeof ListQuery>;

@Controller('v1')
export class ToolsController {
  constructor(private readonly registry: Registry) {}

  @Get('tools')
  @RequiresAnyRole()
  @Answers('List the tools that your plans may call', pageSchema(Tool))
  async tools(@Actor() actor: Principal, @Query({ schema: ListQuery }) query: ListQuery): Promise<Page<Tool>> {
    const tools = (await this.survey(actor, query)).flatMap(({ tools }) => tools);
    const allowed = tools.filter(({ name }) => isAllowed(actor.tools, name));
    return pageByName(allowed, query, ({ name }) => name);
  }

  @Get('servers')
  @RequiresAnyRole()
  @Answers('List the MCP servers, with their health and why one cannot be used', pageSchema(ServerView))
  async servers(@Actor() actor: Principal, @Query({ schema: ListQuery }) query: ListQuery): Promise<Page<ServerView>> {
    const servers = (await this.survey(actor, query)).map(({ server }) => server);
    return pageByName(servers, query, ({ name }) => name);
  }

  private survey({ tenant }: Principal, { server, wait_s }: ListQuery): Promise<Surveyed[]> {
    const names = server === undefined ? undefined : [server];
    return survey(this.registry, { tenant, names, patienceMs: wait_s * 1000 });
  }
}
