import { Controller, Get, Query } from '@nestjs/common';
import { z } from 'zod';
import { closed } from '../domain/faults.js';
import { JsonMap } from '../domain/json-shapes.js';
import type { JsonObject } from '../domain/json.js';
import type { Principal } from '../domain/principal.js';
import { Answers } from '../platform/http/answers.js';
import { Actor, RequiresAnyRole } from '../platform/http/permissions.js';
import { Resources } from './resources.js';

const ResourceQuery = closed({
  uri: z
    .string()
    .trim()
    .max(2000)
    .refine((uri) => URL.canParse(uri), { error: 'write a URI, such as diagram://<id>' }),
});
type ResourceQuery = z.infer<typeof ResourceQuery>;

@Controller('v1/resources')
export class ResourcesController {
  constructor(private readonly resources: Resources) {}

  @Get()
  @RequiresAnyRole()
  @Answers("Read a built-in server's MCP resource", JsonMap.meta({ id: 'Resource' }))
  read(@Actor() actor: Principal, @Query({ schema: ResourceQuery }) { uri }: ResourceQuery): Promise<JsonObject> {
    return this.resources.read(actor, new URL(uri));
  }
}
