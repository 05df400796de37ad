import type { Logger } from './log.js';
import type { Tracer } from './spans.js';

const PROTOCOLS = ['http/protobuf', 'http/json'] as const;

/** Undefined while tracing is off. */
export let tracer: Tracer | undefined;

/** Loads the SDK only if the environment asks for traces. */
export async function startTracing(env: NodeJS.ProcessEnv, log: Logger): Promise<Tracer | undefined> {
  const protocol = wantedProtocol(env);
  return (tracer = protocol && (await import('./otlp-tracer.js')).otlpTracer(protocol, log));
}

/** Undefined for no traces. It refuses what the SDK would pass over, and then send elsewhere or nowhere. */
export function wantedProtocol(env: NodeJS.ProcessEnv): (typeof PROTOCOLS)[number] | undefined {
  const read = (name: string): string => env[name]?.trim() ?? '';
  const variableFor = (setting: string): string =>
    read(`OTEL_EXPORTER_OTLP_TRACES_${setting}`)
      ? `OTEL_EXPORTER_OTLP_TRACES_${setting}`
      : `OTEL_EXPORTER_OTLP_${setting}`;

  const exporter = read('OTEL_TRACES_EXPORTER').toLowerCase();
  const endpoint = read(variableFor('ENDPOINT'));
  if (read('OTEL_SDK_DISABLED').toLowerCase() === 'true' || exporter === 'none' || !(exporter || endpoint))
    return undefined;
  if (exporter && exporter !== 'otlp') throw new Error(`OTEL_TRACES_EXPORTER is "${exporter}". Use otlp or none.`);
  if (endpoint && !(/^https?:\/\//i.test(endpoint) && URL.canParse(endpoint)))
    throw new Error(`${variableFor('ENDPOINT')} must be an address like http://collector:4318.`);

  const wanted = read(variableFor('PROTOCOL')).toLowerCase() || 'http/protobuf';
  const protocol = PROTOCOLS.find((each) => each === wanted);
  if (protocol) return protocol;
  throw new Error(
    `${variableFor('PROTOCOL')} is "${wanted}". Use ${PROTOCOLS.join(' or ')}, which a collector takes on port 4318.`,
  );
}
