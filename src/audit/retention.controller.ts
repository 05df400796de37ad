import { Controller, Get, Query } from '@nestjs/common';
import type { Principal } from '../domain/principal.js';
import { Answers } from '../platform/http/answers.js';
import { Actor, Requires } from '../platform/http/permissions.js';
import { pageSchema, type Page } from '../platform/paging.js';
import { Retention } from './retention.js';
import { OldPlan, PreviewQuery, RemovedPlan, RemovedQuery } from './retention.schema.js';

@Controller('v1/retention')
export class RetentionController {
  constructor(private readonly retention: Retention) {}

  @Get('preview')
  @Requires('admin')
  @Answers(
    'List the plans that are old enough to be removed, and why any stays; it removes nothing',
    pageSchema(OldPlan),
  )
  preview(@Actor() actor: Principal, @Query({ schema: PreviewQuery }) query: PreviewQuery): Promise<Page<OldPlan>> {
    return this.retention.preview(actor, query);
  }

  @Get('removed')
  @Requires('auditor')
  @Answers('List what is left of the plans that were removed, newest first', pageSchema(RemovedPlan))
  removed(@Actor() actor: Principal, @Query({ schema: RemovedQuery }) query: RemovedQuery): Promise<Page<RemovedPlan>> {
    return this.retention.removed(actor, query);
  }
}
