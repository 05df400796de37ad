import type { Request, RequestHandler } from 'express';
import { counter, histogram } from '../metrics.js';
import { tracer } from '../tracing.js';
import { isEventStream } from './event-stream.js';

/** Machines ask for these all day. */
const UNTRACED = ['/metrics', '/healthz', '/readyz'];

const requests = counter('launchgate_http_requests_total', 'Requests that the API has answered.', [
  'method',
  'route',
  'status',
]);
const durations = histogram(
  'launchgate_http_request_duration_seconds',
  'The time to answer a request, streams of events left out.',
  [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30],
  ['method', 'route'],
);

/** Counts each request, and gives it a span. */
export const observeRequest: RequestHandler = (request, response, next) => {
  const begun = performance.now();
  const { method, headers } = request;
  const span = UNTRACED.includes(request.path)
    ? undefined
    : tracer?.start({ name: method, kind: 'server', parent: request.get('traceparent')?.trim() });
  // As a proxy would: to whatever handles the request, this span is the caller.
  if (span) headers.traceparent = span.traceparent;

  response.once('close', () => {
    const route = routeOf(request);
    // The code that nginx gives to a client that has left.
    const status = response.headersSent ? response.statusCode : 499;
    requests.inc({ method, route, status });
    if (!isEventStream(response)) durations.observe({ method, route }, (performance.now() - begun) / 1000);
    span?.end({
      name: `${method} ${route}`,
      error: status >= 500 ? String(status) : undefined,
      attributes: { 'http.request.method': method, 'http.route': route, 'http.response.status_code': status },
    });
  });
  next();
};

/** As OpenAPI writes it. The console's files, unknown paths and bodies that cannot be read are all `other`. */
function routeOf(request: Request): string {
  const { path } = (request.route ?? {}) as { path?: unknown };
  return typeof path === 'string' ? path.replace(/:(\w+)/g, '{$1}') : 'other';
}
