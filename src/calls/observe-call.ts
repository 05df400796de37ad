import { splitTool } from '../domain/capsule/structure.js';
import type { Outcome } from '../domain/run/one-step.js';
import { parentOfCall } from '../plans/plan-spans.js';
import { counter, histogram } from '../platform/metrics.js';
import { tracer } from '../platform/tracing.js';
import type { Connection, ToolCall } from '../registry/connection.js';

const calls = counter('launchgate_tool_calls_total', 'Calls of tools, by how they ended.', ['server', 'outcome']);
const durations = histogram(
  'launchgate_tool_call_duration_seconds',
  'The time from sending a call to its end.',
  [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30, 120, 600],
  ['server'],
);

/** Starts these servers' counters at 0, so that an alert sees the first failure. */
export function expectCallsTo(servers: readonly string[]): void {
  for (const server of servers)
    for (const outcome of ['result', 'error', 'unusable', 'unsent', 'lost']) calls.inc({ server, outcome }, 0);
}

/** Makes the call, counts it, and tells the server which span it is part of. */
export async function observeCall(connection: Connection, call: ToolCall): Promise<Outcome> {
  const [server, name] = splitTool(call.tool.name);
  const auditId = call.meta['launchgate/audit_id'] ?? '';
  const parent = tracer && parentOfCall(auditId);
  const span = parent
    ? tracer?.start({
        name: `tools/call ${name}`,
        kind: 'client',
        parent,
        attributes: {
          'mcp.method.name': 'tools/call',
          'gen_ai.tool.name': name,
          'launchgate.server': server,
          'launchgate.audit_id': auditId,
        },
      })
    : undefined;

  const stopClock = durations.startTimer({ server });
  const outcome = await connection.call(
    span ? { ...call, meta: { ...call.meta, traceparent: span.traceparent } } : call,
  );
  stopClock();
  calls.inc({ server, outcome: outcome.kind });
  span?.end({ error: outcome.kind === 'result' ? undefined : outcome.kind });
  return outcome;
}
