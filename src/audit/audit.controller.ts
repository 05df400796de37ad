import { Controller, Get, Query } from '@nestjs/common';
import type { Principal } from '../domain/principal.js';
import { Answers } from '../platform/http/answers.js';
import { Actor, Requires } from '../platform/http/permissions.js';
import { AuditPage, AuditQuery, AuditSearch } from './search.js';

@Controller('v1/audit')
export class AuditController {
  constructor(private readonly search: AuditSearch) {}

  @Get()
  @Requires('auditor')
  @Answers('Search the events of all plans that you may read', AuditPage)
  find(@Actor() actor: Principal, @Query({ schema: AuditQuery }) query: AuditQuery): Promise<AuditPage> {
    return this.search.find(actor, query);
  }
}
