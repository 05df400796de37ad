import { Body, Controller, Param, Post } from '@nestjs/common';
import type { Principal } from '../domain/principal.js';
import { PlanReader } from '../plans/plan-reader.js';
import { PlanView } from '../plans/plan-view.schema.js';
import { Answers } from '../platform/http/answers.js';
import { Actor, Requires } from '../platform/http/permissions.js';
import { ReasonRequest } from '../platform/http/reason.js';
import { Resolver, ResolveRequest } from './resolver.js';
import { ResumeRequest, RunControl } from './run-control.js';

@Controller('v1/projects')
export class RunsController {
  constructor(
    private readonly control: RunControl,
    private readonly resolver: Resolver,
    private readonly reader: PlanReader,
  ) {}

  @Post(':plan_id/cancel')
  @Requires('requester', 'operator')
  @Answers('Start nothing further; calls in flight are recorded as they end', PlanView)
  async cancel(
    @Actor() actor: Principal,
    @Param('plan_id') id: string,
    @Body({ schema: ReasonRequest }) body: ReasonRequest,
  ): Promise<PlanView> {
    await this.control.cancel(actor, id, body.reason);
    return this.reader.view(actor, id);
  }

  @Post(':plan_id/resume')
  @Requires('operator')
  @Answers('Go on with a run whose workflow was terminated, or with a plan that is held after a restore', PlanView)
  async resume(
    @Actor() actor: Principal,
    @Param('plan_id') id: string,
    @Body({ schema: ResumeRequest }) body: ResumeRequest,
  ): Promise<PlanView> {
    await this.control.resume(actor, id, body);
    return this.reader.view(actor, id);
  }

  @Post(':plan_id/steps/:step_id/resolve')
  @Requires('operator', 'approver')
  @Answers(
    'As an operator, decide about a step that failed or is unknown; as an approver, answer one that is waiting',
    PlanView,
  )
  async resolve(
    @Actor() actor: Principal,
    @Param('plan_id') id: string,
    @Param('step_id') step: string,
    @Body({ schema: ResolveRequest }) body: ResolveRequest,
  ): Promise<PlanView> {
    await this.resolver.resolve(actor, id, step, body);
    return this.reader.view(actor, id);
  }
}
