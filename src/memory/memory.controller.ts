import { Body, Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import { closed } from '../domain/faults.js';
import type { Principal } from '../domain/principal.js';
import { ShortName } from '../domain/short-name.js';
import { Answers } from '../platform/http/answers.js';
import { Actor, Requires, RequiresAnyRole } from '../platform/http/permissions.js';
import { PAGE_QUERY, pageSchema, type Page } from '../platform/paging.js';
import { Memories, MemoryView } from './memories.js';
import { MEMORY_KINDS } from './memory.rows.js';

const MemoryQuery = closed({
  q: z.string().optional().describe('Search: one page, best first'),
  kind: z.enum(MEMORY_KINDS).optional(),
  topic: ShortName.optional(),
  session_id: ShortName.optional(),
  ...PAGE_QUERY,
});
type MemoryQuery = z.infer<typeof MemoryQuery>;

const MemoryRequest = closed({
  text: z.string().trim().min(1).max(20_000),
  kind: z.enum(['note', 'snippet', 'lesson']).default('note'),
  topic: ShortName.optional().describe('A capsule or a tool. A lesson about it is shown among the risks of its plans'),
  session_id: ShortName.optional(),
  private: z.boolean().default(false).describe('Only you and admins may read it'),
});
type MemoryRequest = z.infer<typeof MemoryRequest>;

@Controller('v1/memory')
export class MemoryController {
  constructor(private readonly memories: Memories) {}

  @Get()
  @RequiresAnyRole()
  @Answers("List or search the tenant's memory", pageSchema(MemoryView))
  async list(
    @Actor() actor: Principal,
    @Query({ schema: MemoryQuery }) { q, ...query }: MemoryQuery,
  ): Promise<Page<MemoryView>> {
    if (!q?.trim()) return this.memories.list(actor, query);
    return { items: await this.memories.search(actor, q, query.limit, query), next_cursor: null };
  }

  @Post()
  @Requires('requester', 'operator')
  @Answers('Write a note, a snippet of conversation or a lesson', MemoryView, 201)
  write(
    @Actor() { tenant, subject }: Principal,
    @Body({ schema: MemoryRequest }) body: MemoryRequest,
  ): Promise<MemoryView> {
    const { private: isPrivate, ...entry } = body;
    return this.memories.write({ ...entry, tenant, subject, readers: isPrivate ? [] : null });
  }

  @Delete(':memory_id')
  @Requires('requester', 'operator')
  @Answers('Forget an entry', undefined, 204)
  forget(@Actor() actor: Principal, @Param('memory_id') id: string): Promise<void> {
    return this.memories.delete(actor, id);
  }
}
