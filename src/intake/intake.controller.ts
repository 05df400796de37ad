import { Body, Controller, Get, Param, Post, Query, Req, Res } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import type { Principal } from '../domain/principal.js';
import type { Progress } from '../planner/planner.js';
import { PlanReader } from '../plans/plan-reader.js';
import { PlanView } from '../plans/plan-view.schema.js';
import { Answers } from '../platform/http/answers.js';
import { openEventStream, streamEvent, wantsEventStream } from '../platform/http/event-stream.js';
import { Actor, Requires, RequiresAnyRole } from '../platform/http/permissions.js';
import { ReasonRequest } from '../platform/http/reason.js';
import { Analyzer } from './analyzer.js';
import { Editor } from './editor.js';
import { Preview, Previews } from './previews.js';
import { AmendRequest, AnalyzeRequest, IntakeRequest, PreviewQuery, SaveQuery } from './requests.js';
import { SavedCapsules } from './saved-capsules.js';

@Controller('v1/projects')
export class IntakeController {
  constructor(
    private readonly analyzer: Analyzer,
    private readonly editor: Editor,
    private readonly previews: Previews,
    private readonly saved: SavedCapsules,
    private readonly reader: PlanReader,
  ) {}

  @Post('analyze')
  @Requires('requester')
  @ApiHeader({ name: 'Idempotency-Key', required: false, description: 'The same key and body give the same plan' })
  @ApiHeader({ name: 'traceparent', required: false })
  @Answers('Make a plan of a request; with Accept: text/event-stream, report progress first', PlanView, 201)
  async analyze(
    @Actor() actor: Principal,
    @Body({ schema: AnalyzeRequest }) body: AnalyzeRequest,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    const headers = { idempotencyKey: request.get('idempotency-key'), traceparent: request.get('traceparent') };
    const isStreamed = wantsEventStream(request);
    if (isStreamed) openEventStream(response);
    const report = (progress: Progress): void => void (isStreamed && response.write(streamEvent('progress', progress)));
    const plan = await this.reader.view(actor, await this.analyzer.analyze(actor, body, headers, report));
    if (isStreamed) response.end(streamEvent('plan', plan));
    else response.json(plan);
  }

  @Post(':plan_id/intake')
  @Requires('requester')
  @Answers('Answer questions, choose modules and tools, or confirm modules', PlanView)
  async intake(
    @Actor() actor: Principal,
    @Param('plan_id') id: string,
    @Body({ schema: IntakeRequest }) body: IntakeRequest,
  ): Promise<PlanView> {
    await this.editor.answer(actor, id, body);
    return this.reader.view(actor, id);
  }

  @Get(':plan_id/preview')
  @RequiresAnyRole()
  @Answers('See exactly what an approval would run', Preview)
  preview(
    @Actor() actor: Principal,
    @Param('plan_id') id: string,
    @Query({ schema: PreviewQuery }) { whole }: PreviewQuery,
  ): Promise<Preview> {
    return this.previews.read(actor, id, whole);
  }

  @Get(':plan_id/graph')
  @RequiresAnyRole()
  @Answers("The preview's calls as a Mermaid flowchart")
  async graph(@Actor() actor: Principal, @Param('plan_id') id: string, @Res() response: Response): Promise<void> {
    const text = await this.previews.graph(actor, id);
    response.type('text/plain').send(text);
  }

  @Get(':plan_id/capsule')
  @RequiresAnyRole()
  @Answers('A completed composed or inline plan as the YAML of a capsule')
  async capsule(
    @Actor() actor: Principal,
    @Param('plan_id') id: string,
    @Query({ schema: SaveQuery }) query: { id: string },
    @Res() response: Response,
  ): Promise<void> {
    const text = await this.saved.yamlOf(actor, id, query.id);
    response.attachment(`${query.id}.yaml`).type('application/yaml').send(text);
  }

  @Post(':plan_id/amend')
  @Requires('requester')
  @Answers('Change a plan that has run; only the difference runs, once approved', PlanView)
  async amend(
    @Actor() actor: Principal,
    @Param('plan_id') id: string,
    @Body({ schema: AmendRequest }) body: AmendRequest,
  ): Promise<PlanView> {
    await this.editor.amend(actor, id, body);
    return this.reader.view(actor, id);
  }

  @Post(':plan_id/undo')
  @Requires('operator')
  @Answers('Ask to take back all that the plan did; it runs once approved', PlanView)
  async undo(
    @Actor() actor: Principal,
    @Param('plan_id') id: string,
    @Body({ schema: ReasonRequest }) body: ReasonRequest,
  ): Promise<PlanView> {
    await this.editor.undo(actor, id, body.reason);
    return this.reader.view(actor, id);
  }
}
