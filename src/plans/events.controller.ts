import { once } from 'node:events';
import { Controller, Get, Param, Query, Req, Res } from '@nestjs/common';
import type { Response } from 'express';
import { z } from 'zod';
import { PlanEvent } from '../domain/chain.js';
import { closed } from '../domain/faults.js';
import type { Principal } from '../domain/principal.js';
import { Refusal } from '../domain/refusal.js';
import { Answers } from '../platform/http/answers.js';
import { openEventStream, streamEvent, wantsEventStream } from '../platform/http/event-stream.js';
import { Actor, RequiresAnyRole, type AuthenticatedRequest } from '../platform/http/permissions.js';
import { PAGE_QUERY, pageOf, pageSchema, positionIn } from '../platform/paging.js';
import { eventsAfter } from './events.js';
import { Follower } from './follower.js';
import { Plans } from './plans.js';
import { progressReader } from './step-progress.js';

const Seq = z.coerce
  .number()
  .int()
  .min(0)
  .max(2 ** 31 - 1);
const EventsQuery = closed({
  after: Seq.default(0).describe('Only events with a greater seq'),
  progress: z
    .stringbool()
    .default(false)
    .describe('In a stream: also send `step.progress`, which is no event of the chain, and has no id'),
  step_id: z.string().optional().describe('In a list: only the events of this step'),
  ...PAGE_QUERY,
});
type EventsQuery = z.infer<typeof EventsQuery>;

const RECHECK_MS = 5000;

@Controller('v1/projects')
export class EventsController {
  constructor(
    private readonly plans: Plans,
    private readonly follower: Follower,
  ) {}

  @Get(':plan_id/events')
  @RequiresAnyRole()
  @Answers("List a plan's events; with Accept: text/event-stream, follow them", pageSchema(PlanEvent))
  async events(
    @Actor() actor: Principal,
    @Param('plan_id') id: string,
    @Query({ schema: EventsQuery }) { after, progress, step_id, limit, cursor }: EventsQuery,
    @Req() request: AuthenticatedRequest,
    @Res() response: Response,
  ): Promise<void> {
    const planId = await this.plans.read(actor, id, (plan) => plan.id);
    if (wantsEventStream(request)) return this.stream(planId, after, progress, request, response);
    const from = positionIn(cursor, Seq) ?? after;
    const events = await eventsAfter(this.plans.database.manager, planId, from, limit + 1, step_id);
    response.json(pageOf(events, limit, ({ seq }) => seq));
  }

  private async stream(
    planId: string,
    after: number,
    withProgress: boolean,
    request: AuthenticatedRequest,
    response: Response,
  ): Promise<void> {
    const from = Seq.safeParse(request.headers['last-event-id'] ?? after);
    if (!from.success) throw new Refusal('invalid_request', "Last-Event-ID must be an event's seq.");
    const closed = new AbortController();
    response.on('close', () => closed.abort());
    if (request.socket.destroyed) return;
    openEventStream(response);

    const readProgress = withProgress ? progressReader(this.plans.database.manager, planId) : undefined;
    let checkedAt = performance.now();
    for await (const events of this.follower.follow(planId, from.data, closed.signal)) {
      // A stream must not outlive its key, nor its reader's right to the plan.
      if (performance.now() - checkedAt >= RECHECK_MS && request.authenticateAgain) {
        await this.plans.read(await request.authenticateAgain(), planId, () => undefined);
        checkedAt = performance.now();
      }
      const text = [
        ...events.map((event) => streamEvent(event.type, event, event.seq)),
        ...((await readProgress?.()) ?? []).map((progress) => streamEvent('step.progress', progress)),
      ].join('');
      if (!response.write(text || ':\n\n'))
        await once(response, 'drain', { signal: closed.signal }).catch(() => undefined);
    }
    response.end();
  }
}
