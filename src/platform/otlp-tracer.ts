import { diag, DiagLogLevel, ROOT_CONTEXT, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import { parseTraceParent, setGlobalErrorHandler } from '@opentelemetry/core';
import { OTLPTraceExporter as JsonExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import {
  defaultResource,
  detectResources,
  envDetector,
  resourceFromAttributes,
  serviceInstanceIdDetector,
} from '@opentelemetry/resources';
import { BasicTracerProvider, BatchSpanProcessor, RandomIdGenerator } from '@opentelemetry/sdk-trace-base';
import { messageOf } from '../domain/refusal.js';
import type { Logger } from './log.js';
import { VERSION } from './package-root.js';
import type { SpanStart, Tracer } from './spans.js';
import { within } from './timers.js';

/** A collector that is away does not keep the process from stopping. */
const LAST_EXPORT_MS = 3000;
const EXPORTERS = { 'http/protobuf': ProtobufExporter, 'http/json': JsonExporter };
const KINDS = { internal: SpanKind.INTERNAL, server: SpanKind.SERVER, client: SpanKind.CLIENT };

/** The SDK reads the endpoint, headers, sampler and batching from the standard variables. */
export function otlpTracer(protocol: keyof typeof EXPORTERS, log: Logger): Tracer {
  const warn = (message: string): void => log.warn({ source: 'opentelemetry' }, message);
  diag.setLogger({ error: warn, warn, info: warn, debug: warn, verbose: warn }, DiagLogLevel.WARN);
  const lose = (error: unknown): void => warn(`spans could not be exported: ${messageOf(error)}`);
  setGlobalErrorHandler(lose);

  const random = new RandomIdGenerator();
  let chosen: SpanStart['ids'];
  const provider = new BasicTracerProvider({
    resource: defaultResource()
      .merge(resourceFromAttributes({ 'service.name': 'launchgate', 'service.version': VERSION }))
      .merge(detectResources({ detectors: [serviceInstanceIdDetector, envDetector] })),
    // The SDK's only way to give a span its ids.
    idGenerator: {
      generateTraceId: () => chosen?.trace ?? random.generateTraceId(),
      generateSpanId: () => chosen?.span ?? random.generateSpanId(),
    },
    spanProcessors: [new BatchSpanProcessor(new EXPORTERS[protocol]())],
  });
  const spans = provider.getTracer('launchgate', VERSION);

  return {
    start({ name, kind, parent, ids, at, attributes }) {
      const above = parent && parseTraceParent(parent);
      chosen = ids;
      const span = spans.startSpan(
        name,
        { kind: KINDS[kind ?? 'internal'], startTime: at, attributes },
        above ? trace.setSpanContext(ROOT_CONTEXT, { ...above, isRemote: true }) : ROOT_CONTEXT,
      );
      const { traceId, spanId, traceFlags } = span.spanContext();
      return {
        traceparent: `00-${traceId}-${spanId}-${traceFlags.toString(16).padStart(2, '0')}`,
        end(ending = {}) {
          span.updateName(ending.name ?? name).setAttributes({ ...ending.attributes, 'error.type': ending.error });
          if (ending.error) span.setStatus({ code: SpanStatusCode.ERROR });
          span.end(ending.at);
        },
      };
    },
    stop: () => within(LAST_EXPORT_MS, provider.shutdown().catch(lose)),
  };
}
