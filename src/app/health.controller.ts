import { Controller, Get } from '@nestjs/common';
import { z } from 'zod';
import { Answers } from '../platform/http/answers.js';
import { Public } from '../platform/http/permissions.js';
import { Stopping } from '../platform/http/problems.js';
import { VERSION } from '../platform/package-root.js';
import { Core } from './core.js';
import { Drain } from './drain.js';
import { Readiness, readinessOf } from './readiness.js';

const Health = z.object({ status: z.literal('ok'), version: z.string() });

@Controller()
export class HealthController {
  constructor(
    private readonly core: Core,
    private readonly drain: Drain,
  ) {}

  @Get('healthz')
  @Public()
  @Answers('The process is alive', Health)
  health(): z.infer<typeof Health> {
    return { status: 'ok', version: VERSION };
  }

  @Get('readyz')
  @Public()
  @Answers('The API can take requests', Readiness)
  readiness(): Promise<Readiness> {
    if (this.drain.hasBegun) throw new Stopping();
    return readinessOf(this.core);
  }
}
