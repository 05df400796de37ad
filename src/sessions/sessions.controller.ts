import { Body, Controller, Get, Param, Post, Query, Req, Res } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { closed } from '../domain/faults.js';
import type { Principal } from '../domain/principal.js';
import { Answers } from '../platform/http/answers.js';
import { Actor, Requires, RequiresAnyRole } from '../platform/http/permissions.js';
import { PAGE_QUERY, pageSchema, type Page, type PageQuery } from '../platform/paging.js';
import { Conversation } from './conversation.js';
import { History } from './history.js';
import { MessageRequest, SessionQuery, SessionRequest, SessionSummary, SessionView, Turn } from './session.schema.js';
import { Sessions } from './sessions.js';
import { transcriptEntry, transcriptHead } from './transcript.js';

@Controller('v1/sessions')
export class SessionsController {
  constructor(
    private readonly sessions: Sessions,
    private readonly conversation: Conversation,
    private readonly history: History,
  ) {}

  @Post()
  @Requires('requester')
  @Answers('Start a session', SessionSummary, 201)
  create(@Actor() actor: Principal, @Body({ schema: SessionRequest }) body: SessionRequest): Promise<SessionSummary> {
    return this.sessions.create(actor, body.title);
  }

  @Get()
  @RequiresAnyRole()
  @Answers('List or search your sessions, the most recently used first', pageSchema(SessionSummary))
  list(@Actor() actor: Principal, @Query({ schema: SessionQuery }) query: SessionQuery): Promise<Page<SessionSummary>> {
    return this.sessions.list(actor, query);
  }

  @Post(':session_id/messages')
  @Requires('requester')
  @ApiHeader({ name: 'Idempotency-Key', required: false, description: 'The same key and text give the same message' })
  @ApiHeader({ name: 'traceparent', required: false })
  @Answers("Make a plan of a message, or answer the open question of the session's plan", Turn, 201)
  say(
    @Actor() actor: Principal,
    @Param('session_id') id: string,
    @Body({ schema: MessageRequest }) body: MessageRequest,
    @Req() request: Request,
  ): Promise<Turn> {
    const headers = { idempotencyKey: request.get('idempotency-key'), traceparent: request.get('traceparent') };
    return this.conversation.say(actor, id, body.text, headers);
  }

  @Get(':session_id')
  @RequiresAnyRole()
  @Answers('Read a session and a page of its messages; with Accept: text/markdown, its transcript', SessionView)
  async read(
    @Actor() actor: Principal,
    @Param('session_id') id: string,
    @Query({ schema: closed(PAGE_QUERY) }) query: PageQuery,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    let page = await this.history.view(actor, id, query);
    if (request.accepts('application/json', 'text/markdown') !== 'text/markdown') return void response.json(page);
    const parts = [transcriptHead(page)];
    for (;;) {
      for (const message of page.messages) parts.push(transcriptEntry(page.owner, message));
      if (page.next_cursor === null) break;
      page = await this.history.view(actor, id, { ...query, cursor: page.next_cursor });
    }
    response.type('text/markdown').send(parts.join(''));
  }
}
