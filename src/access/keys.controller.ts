import { Body, Controller, Delete, Get, Header, Param, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import { closed } from '../domain/faults.js';
import type { Principal } from '../domain/principal.js';
import { Answers } from '../platform/http/answers.js';
import { Actor, Requires } from '../platform/http/permissions.js';
import { PAGE_QUERY, pageSchema, type Page, type PageQuery } from '../platform/paging.js';
import { KeyRequest, Keys, KeyView } from './keys.js';

@Controller('v1/keys')
export class KeysController {
  constructor(private readonly keys: Keys) {}

  @Post()
  @Requires('admin')
  @Header('cache-control', 'no-store')
  @Answers('Make a key; it is shown only here', KeyView.extend({ key: z.string() }), 201)
  create(
    @Actor() actor: Principal,
    @Body({ schema: KeyRequest }) body: KeyRequest,
  ): Promise<KeyView & { key: string }> {
    return this.keys.create(actor, body);
  }

  @Get()
  @Requires('admin')
  @Answers('List keys', pageSchema(KeyView))
  list(@Actor() actor: Principal, @Query({ schema: closed(PAGE_QUERY) }) query: PageQuery): Promise<Page<KeyView>> {
    return this.keys.list(actor, query);
  }

  @Delete(':key_id')
  @Requires('admin')
  @Answers('Revoke a key', undefined, 204)
  revoke(@Actor() actor: Principal, @Param('key_id') id: string): Promise<void> {
    return this.keys.revoke(actor, id);
  }
}
