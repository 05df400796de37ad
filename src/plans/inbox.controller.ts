import { Controller, Get, Query } from '@nestjs/common';
import { closed } from '../domain/faults.js';
import type { Principal } from '../domain/principal.js';
import { Answers } from '../platform/http/answers.js';
import { Actor, RequiresAnyRole } from '../platform/http/permissions.js';
import { PAGE_QUERY, pageSchema, type Page, type PageQuery } from '../platform/paging.js';
import { Inbox, InboxItem } from './inbox.js';

@Controller('v1/inbox')
export class InboxController {
  constructor(private readonly inbox: Inbox) {}

  @Get()
  @RequiresAnyRole()
  @Answers('List the plans that wait for you, newest first', pageSchema(InboxItem))
  list(@Actor() actor: Principal, @Query({ schema: closed(PAGE_QUERY) }) query: PageQuery): Promise<Page<InboxItem>> {
    return this.inbox.list(actor, query);
  }
}
