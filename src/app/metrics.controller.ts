import { Controller, Get, Header } from '@nestjs/common';
import { ApiProduces } from '@nestjs/swagger';
import { z } from 'zod';
import { Answers } from '../platform/http/answers.js';
import { Public } from '../platform/http/permissions.js';
import { metrics } from '../platform/metrics.js';
import { scrape } from './monitoring.js';

@Controller()
export class MetricsController {
  @Get('metrics')
  @Public()
  @Header('content-type', metrics.contentType)
  @ApiProduces('text/plain')
  @Answers("This process's metrics, in Prometheus's text format", z.string())
  metrics(): Promise<string> {
    return scrape();
  }
}
