import { Body, Controller, Delete, Get, Param, Patch, Post, Query, Req } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import type { Request } from 'express';
import { closed } from '../domain/faults.js';
import type { Principal } from '../domain/principal.js';
import { Answers } from '../platform/http/answers.js';
import { Actor, Requires, RequiresAnyRole } from '../platform/http/permissions.js';
import { PAGE_QUERY, pageSchema, type Page, type PageQuery } from '../platform/paging.js';
import { Firings } from './firings.js';
import { ScheduleReader } from './schedule-reader.js';
import { FiringView, ScheduleChange, ScheduleRequest, ScheduleView } from './schedule.schema.js';
import { Schedules } from './schedules.js';

const ListQuery = closed(PAGE_QUERY);

@Controller('v1/schedules')
export class SchedulesController {
  constructor(
    private readonly schedules: Schedules,
    private readonly firings: Firings,
    private readonly reader: ScheduleReader,
  ) {}

  @Post()
  @Requires('requester')
  @Answers('Make a plan at set times', ScheduleView, 201)
  async create(
    @Actor() actor: Principal,
    @Body({ schema: ScheduleRequest }) body: ScheduleRequest,
  ): Promise<ScheduleView> {
    return this.reader.view(actor, await this.schedules.create(actor, body));
  }

  @Get()
  @RequiresAnyRole()
  @Answers('List schedules, by name', pageSchema(ScheduleView))
  list(@Actor() actor: Principal, @Query({ schema: ListQuery }) query: PageQuery): Promise<Page<ScheduleView>> {
    return this.reader.list(actor, query);
  }

  @Get(':schedule_id')
  @RequiresAnyRole()
  @Answers('Read a schedule, with its next and its recent firings', ScheduleView)
  read(@Actor() actor: Principal, @Param('schedule_id') id: string): Promise<ScheduleView> {
    return this.reader.view(actor, id);
  }

  @Get(':schedule_id/firings')
  @RequiresAnyRole()
  @Answers("List a schedule's firings, newest first", pageSchema(FiringView))
  listFirings(
    @Actor() actor: Principal,
    @Param('schedule_id') id: string,
    @Query({ schema: ListQuery }) query: PageQuery,
  ): Promise<Page<FiringView>> {
    return this.reader.firings(actor, id, query);
  }

  @Patch(':schedule_id')
  @Requires('requester')
  @Answers('Change a schedule, and become its owner', ScheduleView)
  async change(
    @Actor() actor: Principal,
    @Param('schedule_id') id: string,
    @Body({ schema: ScheduleChange }) body: ScheduleChange,
  ): Promise<ScheduleView> {
    await this.schedules.change(actor, id, body);
    return this.reader.view(actor, id);
  }

  @Post(':schedule_id/pause')
  @Requires('requester', 'operator')
  @Answers('Stop a schedule from firing', ScheduleView)
  async pause(@Actor() actor: Principal, @Param('schedule_id') id: string): Promise<ScheduleView> {
    await this.schedules.setPaused(actor, id, true);
    return this.reader.view(actor, id);
  }

  @Post(':schedule_id/resume')
  @Requires('requester', 'operator')
  @Answers('Let a paused schedule fire again, from now on', ScheduleView)
  async resume(@Actor() actor: Principal, @Param('schedule_id') id: string): Promise<ScheduleView> {
    await this.schedules.setPaused(actor, id, false);
    return this.reader.view(actor, id);
  }

  @Post(':schedule_id/trigger')
  @Requires('requester', 'operator')
  @ApiHeader({ name: 'Idempotency-Key', required: false, description: 'The same key gives the same firing' })
  @Answers('Fire a schedule now', FiringView, 201)
  async trigger(
    @Actor() actor: Principal,
    @Param('schedule_id') id: string,
    @Req() request: Request,
  ): Promise<FiringView> {
    return this.reader.firing(await this.firings.trigger(actor, id, request.get('idempotency-key')));
  }

  @Delete(':schedule_id')
  @Requires('requester', 'operator')
  @Answers('Delete a schedule. Its plans go on, and its record stays', undefined, 204)
  delete(@Actor() actor: Principal, @Param('schedule_id') id: string): Promise<void> {
    return this.schedules.delete(actor, id);
  }
}
