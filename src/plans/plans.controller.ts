import { Controller, Get, Param, Query } from '@nestjs/common';
import { z } from 'zod';
import { closed } from '../domain/faults.js';
import type { Principal } from '../domain/principal.js';
import { PLAN_STATUSES } from '../domain/run/states.js';
import { Answers } from '../platform/http/answers.js';
import { Actor, RequiresAnyRole } from '../platform/http/permissions.js';
import { PAGE_QUERY, pageSchema, type Page, type PageQuery } from '../platform/paging.js';
import { PlanReader, type PlanFilter } from './plan-reader.js';
import { PlanSummary, PlanView, RevisionSummary, RevisionView, StepDetail } from './plan-view.schema.js';

const Filter = closed({
  status: z.enum(PLAN_STATUSES).optional(),
  capsule: z.string().optional(),
  requester: z.string().optional(),
  q: z.string().optional().describe('Text in the prompt or the objective'),
  ...PAGE_QUERY,
});

@Controller('v1/projects')
export class PlansController {
  constructor(private readonly reader: PlanReader) {}

  @Get()
  @RequiresAnyRole()
  @Answers('List plans, newest first', pageSchema(PlanSummary))
  list(@Actor() actor: Principal, @Query({ schema: Filter }) filter: PlanFilter): Promise<Page<PlanSummary>> {
    return this.reader.list(actor, filter);
  }

  @Get(':plan_id')
  @RequiresAnyRole()
  @Answers('Read a plan', PlanView)
  read(@Actor() actor: Principal, @Param('plan_id') id: string): Promise<PlanView> {
    return this.reader.view(actor, id);
  }

  @Get(':plan_id/steps/:step_id')
  @RequiresAnyRole()
  @Answers('Read one step, with its call and its whole result', StepDetail)
  step(@Actor() actor: Principal, @Param('plan_id') id: string, @Param('step_id') step: string): Promise<StepDetail> {
    return this.reader.step(actor, id, step);
  }

  @Get(':plan_id/revisions')
  @RequiresAnyRole()
  @Answers("List a plan's revisions", pageSchema(RevisionSummary))
  revisions(
    @Actor() actor: Principal,
    @Param('plan_id') id: string,
    @Query({ schema: closed(PAGE_QUERY) }) query: PageQuery,
  ): Promise<Page<RevisionSummary>> {
    return this.reader.revisions(actor, id, query);
  }

  @Get(':plan_id/revisions/:number')
  @RequiresAnyRole()
  @Answers('Read a revision', RevisionView)
  revision(
    @Actor() actor: Principal,
    @Param('plan_id') id: string,
    @Param('number') number: string,
  ): Promise<RevisionView> {
    return this.reader.revision(actor, id, Number(number));
  }
}
