import { Controller, Get } from '@nestjs/common';
import { z } from 'zod';
import { ROLES, type Principal } from '../domain/principal.js';
import { Answers } from '../platform/http/answers.js';
import { Actor, RequiresAnyRole } from '../platform/http/permissions.js';

const Me = z
  .object({
    subject: z.string(),
    tenant: z.string(),
    roles: z.array(z.enum(ROLES)),
    groups: z.array(z.string()),
    expires_at: z.iso.datetime().nullable(),
  })
  .meta({ id: 'Me' });

@Controller('v1/me')
export class MeController {
  @Get()
  @RequiresAnyRole()
  @Answers('Say whose key or token this is', Me)
  read(@Actor() { subject, tenant, roles, groups, expires_at }: Principal): z.infer<typeof Me> {
    return { subject, tenant, roles: [...roles], groups: [...groups], expires_at: expires_at?.toISOString() ?? null };
  }
}
