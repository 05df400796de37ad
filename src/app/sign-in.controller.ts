import { Controller, Get } from '@nestjs/common';
import { z } from 'zod';
import { Answers } from '../platform/http/answers.js';
import { Public } from '../platform/http/permissions.js';
import { Core } from './core.js';

const SignInIssuer = z
  .object({
    issuer: z.string(),
    label: z.string(),
    client_id: z.string(),
    scope: z.string(),
    parameters: z.record(z.string(), z.string()).describe('To send with each request for a code or a token'),
  })
  .meta({ id: 'SignInIssuer' });

@Controller('sign-in')
export class SignInController {
  constructor(private readonly core: Core) {}

  @Get('issuers')
  @Public()
  @Answers('List the OIDC issuers with which the console may sign in', z.object({ items: z.array(SignInIssuer) }))
  issuers(): { items: z.infer<typeof SignInIssuer>[] } {
    const items = this.core.config.file.oidc.flatMap(({ issuer, console: client }) => {
      if (!client) return [];
      const { label = new URL(issuer).host, client_id, scope, parameters } = client;
      return { issuer, label, client_id, scope, parameters };
    });
    return { items };
  }
}
