import { STATUS_CODES } from 'node:http';
import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { Request, Response } from 'express';
import { z } from 'zod';
import { messageOf, Refusal, REFUSAL_STATUS, type RefusalCode } from '../../domain/refusal.js';
import { UnknownKey } from '../cipher.js';
import { isDatabaseAway } from '../database.js';
import type { Logger } from '../log.js';
import { isEventStream, streamEvent } from './event-stream.js';

/** RFC 9457 */
export const Problem = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.number(),
    code: z.enum(Object.keys(REFUSAL_STATUS) as RefusalCode[]),
    detail: z.string(),
    errors: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
  })
  .meta({ id: 'Problem' });

export class RateLimited extends Refusal {
  constructor(
    detail: string,
    readonly retryAfterSeconds: number,
  ) {
    super('rate_limited', detail);
  }
}

/** No fault, so it is not logged. */
export class Stopping extends Refusal {
  constructor() {
    super('unavailable', 'This process is stopping. Ask another.');
  }
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly log: Logger) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const request = host.switchToHttp().getRequest<Request>();
    const response = host.switchToHttp().getResponse<Response>();
    const { code, message: detail, errors } = asRefusal(error, request);
    const status = REFUSAL_STATUS[code];
    if (status >= 500 && !(error instanceof Stopping))
      this.log.error({ err: error, method: request.method, path: request.path }, 'a request failed');
    const problem: z.infer<typeof Problem> = {
      type: 'about:blank',
      title: STATUS_CODES[status] ?? 'Error',
      status,
      code,
      detail,
    };
    if (errors.length > 0) problem.errors = [...errors];
    if (response.headersSent)
      return void response.end(isEventStream(response) ? streamEvent('problem', problem) : undefined);
    if (status === 401) response.setHeader('www-authenticate', 'Bearer');
    if (error instanceof RateLimited) response.setHeader('retry-after', error.retryAfterSeconds);
    response.status(status).type('application/problem+json').json(problem);
  }
}

function asRefusal(error: unknown, { method, path }: Request): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof UnknownKey) return new Refusal('unavailable', `This plan cannot be used: ${error.message}.`);
  const status = error instanceof HttpException ? error.getStatus() : (error as { status?: unknown } | null)?.status;
  if (status === 404) return new Refusal('not_found', `There is no ${method} ${path}. The routes are listed at /docs.`);
  if (status === 400) return new Refusal('invalid_request', messageOf(error));
  if (isDatabaseAway(error)) {
    return new Refusal(
      'unavailable',
      'The database cannot be reached. Try again, and first read whether the request took effect.',
    );
  }
  return new Refusal('internal', "Something went wrong in Launchgate. The service's log has the cause.");
}
