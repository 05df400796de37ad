import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { closed } from '../domain/faults.js';
import type { Principal } from '../domain/principal.js';
import { PlanSummary } from '../plans/plan-view.schema.js';
import { Answers } from '../platform/http/answers.js';
import { Actor, Requires, RequiresAnyRole } from '../platform/http/permissions.js';
import { PAGE_QUERY, pageSchema, type Page, type PageQuery } from '../platform/paging.js';
import { Holds, ResumeAllRequest, Resumed } from './holds.js';

@Controller('v1/holds')
export class HoldsController {
  constructor(private readonly holds: Holds) {}

  @Get()
  @RequiresAnyRole()
  @Answers('List the plans that are held after a restore', pageSchema(PlanSummary))
  list(@Actor() actor: Principal, @Query({ schema: closed(PAGE_QUERY) }) query: PageQuery): Promise<Page<PlanSummary>> {
    return this.holds.list(actor, query);
  }

  @Post('resume')
  @Requires('operator')
  @Answers('Resume the plans that are held after a restore, a hundred at a time', Resumed)
  resume(@Actor() actor: Principal, @Body({ schema: ResumeAllRequest }) body: ResumeAllRequest): Promise<Resumed> {
    return this.holds.resumeAll(actor, body);
  }
}
