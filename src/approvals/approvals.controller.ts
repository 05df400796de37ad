import { Body, Controller, Param, Post, Req } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import type { Request } from 'express';
import { z } from 'zod';
import { closed } from '../domain/faults.js';
import type { OutsideVerdict } from '../domain/gate/gate.js';
import type { Principal } from '../domain/principal.js';
import { PlanReader } from '../plans/plan-reader.js';
import { PlanView } from '../plans/plan-view.schema.js';
import { Answers } from '../platform/http/answers.js';
import { Actor, Requires } from '../platform/http/permissions.js';
import { Reason, ReasonRequest } from '../platform/http/reason.js';
import { Approvals, type ApprovalRequest } from './approvals.js';

const ApproveRequest = closed({
  digest: z.string().trim().max(200).describe("The preview's digest"),
  comment: Reason.optional(),
});

function outsideVerdictOf(request: Request): OutsideVerdict {
  const header = (name: string): string | undefined => request.get(name)?.slice(0, 200);
  return {
    decision: header('x-policy-decision'),
    policy_hash: header('x-constitution-hash'),
    score: header('x-policy-score'),
  };
}

@Controller('v1/projects')
export class ApprovalsController {
  constructor(
    private readonly approvals: Approvals,
    private readonly reader: PlanReader,
  ) {}

  @Post(':plan_id/approve')
  @Requires('approver')
  @ApiHeader({ name: 'X-Policy-Decision', required: false, description: 'Anything but `allow` refuses the approval' })
  @ApiHeader({
    name: 'X-Constitution-Hash',
    required: false,
    description: "Anything but the manifest's `policy_hash` refuses it",
  })
  @ApiHeader({ name: 'X-Policy-Score', required: false, description: 'Only recorded' })
  @Answers('Approve one digest; the run starts at the last approval needed', PlanView)
  async approve(
    @Actor() actor: Principal,
    @Param('plan_id') id: string,
    @Body({ schema: ApproveRequest }) body: ApprovalRequest,
    @Req() request: Request,
  ): Promise<PlanView> {
    await this.approvals.approve(actor, id, body, outsideVerdictOf(request));
    return this.reader.view(actor, id);
  }

  @Post(':plan_id/reject')
  @Requires('approver')
  @Answers('Reject a plan, an amendment or an undo', PlanView)
  async reject(
    @Actor() actor: Principal,
    @Param('plan_id') id: string,
    @Body({ schema: ReasonRequest }) body: ReasonRequest,
  ): Promise<PlanView> {
    await this.approvals.reject(actor, id, body.reason);
    return this.reader.view(actor, id);
  }
}
