import { Controller, Get } from '@nestjs/common';
import { z } from 'zod';
import { Refusal } from '../domain/refusal.js';
import { Answers } from '../platform/http/answers.js';
import { Public } from '../platform/http/permissions.js';
import { VERSION } from '../platform/package-root.js';
import { within } from '../platform/timers.js';
import { Core } from './core.js';

const Health = z.object({ status: z.literal('ok'), version: z.string() });
const Readiness = z.object({ database: z.literal('up'), temporal: z.enum(['up', 'down']) });

@Controller()
export class HealthController {
  constructor(private readonly core: Core) {}

  @Get('healthz')
  @Public()
  @Answers('The process is alive', Health)
  health(): z.infer<typeof Health> {
    return { status: 'ok', version: VERSION };
  }

  /** Temporal's being down is reported, and is no reason to take the API away: approvals are kept until it is back. */
  @Get('readyz')
  @Public()
  @Answers('The API can take requests', Readiness)
  async readiness(): Promise<z.infer<typeof Readiness>> {
    const { database, temporal } = this.core;
    const hasDatabase = database.query('SELECT 1').then(
      () => true,
      () => false,
    );
    const [isReady, hasTemporal] = await Promise.all([within(2000, hasDatabase), within(500, temporal.isUp())]);
    if (!isReady) throw new Refusal('unavailable', 'The database cannot be reached.');
    return { database: 'up', temporal: hasTemporal ? 'up' : 'down' };
  }
}
