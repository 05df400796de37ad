import type { Server } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Module, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { DocumentBuilder, SwaggerModule, type OpenAPIObject } from '@nestjs/swagger';
import type { RequestHandler } from 'express';
import type { Guard } from '../access/guard.js';
import { forTenant } from '../platform/fair-pool.js';
import { jsonBody } from '../platform/http/json-body.js';
import { observeRequest } from '../platform/http/observe-request.js';
import type { AuthenticatedRequest } from '../platform/http/permissions.js';
import { ProblemFilter } from '../platform/http/problems.js';
import { SchemaPipe } from '../platform/http/validation.js';
import type { Logger } from '../platform/log.js';
import { VERSION } from '../platform/package-root.js';
import { within, type Stoppable } from '../platform/timers.js';
import { consoleFiles } from './console-files.js';
import { Drain } from './drain.js';

/** How long an API that stops waits for the requests that it has taken. */
const REQUESTS_MS = 30_000;
const CONNECTIONS_MS = 1000;
/** Longer than clients and load balancers keep an idle connection, so that none sends on one that we just closed. */
const KEEP_ALIVE_MS = 125_000;

export interface HttpParts {
  controllers: Type[];
  /** What the controllers ask for, found by class. */
  services: object[];
  guard: Guard;
  /** Those that the console may talk to, beside this service. */
  origins?: string[];
  /** Ends the streams when the API stops, so that their clients resume at another. */
  streams?: Stoppable;
  /** How long it goes on answering after /readyz has turned 503, for load balancers to notice. */
  shutdownDelayMs?: number;
  log: Logger;
}

const ABOUT = new DocumentBuilder()
  .setOpenAPIVersion('3.1.0')
  .setTitle('Launchgate')
  .setDescription('Turns a sentence into a reviewed plan of MCP tool calls, and runs the approved plan to its end.')
  .setVersion(VERSION)
  .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'key' })
  .build();

@Module({})
class ApiModule {}

const plainHeaders: RequestHandler = (_, response, next) => {
  response.set({ 'x-content-type-options': 'nosniff', 'x-frame-options': 'DENY', 'referrer-policy': 'no-referrer' });
  next();
};

const inTenantScope: RequestHandler = (request: AuthenticatedRequest, _, next) =>
  forTenant(() => request.actor?.tenant, next);

export async function listen(
  { controllers, services, guard, origins = [], streams, shutdownDelayMs = 0, log }: HttpParts,
  host: string,
  port: number,
): Promise<Stoppable> {
  const drain = new Drain();
  const providers = [...services, drain].map((service) => ({ provide: service.constructor, useValue: service }));
  const app = await NestFactory.create<NestExpressApplication>(
    { module: ApiModule, controllers, providers },
    { bodyParser: false, logger: false, abortOnError: false },
  );
  app
    .disable('x-powered-by')
    .set('etag', false)
    .use(observeRequest, drain.track, plainHeaders, consoleFiles(origins), jsonBody, inTenantScope);
  app.useGlobalGuards(guard).useGlobalPipes(new SchemaPipe()).useGlobalFilters(new ProblemFilter(log));

  SwaggerModule.setup('docs', app, () => SwaggerModule.createDocument(app, ABOUT), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'Launchgate API',
    swaggerOptions: { validatorUrl: null },
  });

  const server: Server = app.getHttpServer();
  server.keepAliveTimeout = KEEP_ALIVE_MS;
  try {
    await app.listen(port, host);
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw cause;
    throw new Error(`Port ${port} is in use. Choose another with --port.`, { cause });
  }
  return {
    stop: async () => {
      drain.begin();
      log.info({ shutdown_delay_ms: shutdownDelayMs }, 'api stopping; its open requests are finished first');
      await sleep(shutdownDelayMs);
      // It listens until then, because a request to /mcp makes further ones to this very process.
      await within(REQUESTS_MS, Promise.all([drain.end(), streams?.stop()]));
      const closed = app.close();
      await within(CONNECTIONS_MS, closed);
      server.closeAllConnections();
      await closed;
    },
  };
}

/** The OpenAPI document, made with no service behind the routes. */
export async function describeRoutes(controllers: Type[]): Promise<OpenAPIObject> {
  const wanted = controllers.flatMap(
    (controller) => (Reflect.getMetadata('design:paramtypes', controller) ?? []) as Type[],
  );
  const providers = [...new Set(wanted)].map((provide) => ({ provide, useValue: {} }));
  const app = await NestFactory.create(
    { module: ApiModule, controllers, providers },
    { preview: true, logger: false, abortOnError: false },
  );
  return SwaggerModule.createDocument(app, ABOUT);
}
