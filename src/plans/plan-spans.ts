import type { PlanEvent } from '../domain/chain.js';
import { digestOf } from '../domain/digest.js';
import { RecentMap } from '../domain/recent-map.js';
import type { Attributes, Span, Tracer } from '../platform/spans.js';
import type { PlanRow } from './tables/index.js';

/** These end a review. */
const DECISIONS = ['run.approved', 'plan.rejected', 'plan.expired', 'plan.cancelled'];
/** These end a step's try, if one is open. */
const ENDINGS = [
  'completed',
  'undone',
  'skipped',
  'cancelled',
  'failed',
  'unknown',
  'retrying',
  'reconciling',
  'polled',
].map((verb) => `step.${verb}`);

/** What follows from the event that begins a call: the span above the call, and the try that is open. */
interface Begun {
  parent?: string;
  open?: Span;
}

/** By that event's id. The process that commits it makes the call straight afterwards. */
const begun = new RecentMap<string, Begun>(10_000);
const begunBy = (eventId: string): Begun => begun.obtain(eventId, () => ({}));

export function parentOfCall(auditId: string): string | undefined {
  return begunBy(auditId).parent;
}

/**
 * Turns what one change has committed into spans. The ids of a plan's span and of its runs' follow from its row, so any
 * process can add to the trace at any time, and nothing passes through Temporal.
 */
export function traceEvents(tracer: Tracer, plan: PlanRow, events: readonly PlanEvent[]): void {
  const about = { 'launchgate.plan_id': plan.id, 'launchgate.tenant': plan.tenant };
  const derived = (
    name: string,
    key: unknown,
    parent: string | null,
    at: Date | null,
    attributes: Attributes,
  ): Span => {
    const ids = { trace: plan.trace_id, span: digestOf([plan.id, name, key]).slice(-16) };
    return tracer.start({ name, parent, ids, at: at ?? undefined, attributes: { ...about, ...attributes } });
  };
  // Begun by every change, for its id and the sampler's decision, and ended by only one.
  const root = derived('plan', 0, plan.traceparent, plan.created_at, {
    'launchgate.capsule': plan.capsule ?? undefined,
  });
  const runSpan = (number: number): Span =>
    derived('run', number, root.traceparent, plan.approved_at, { 'launchgate.run': number });

  for (const { id, type, data, at: time } of events) {
    const at = new Date(time);
    const { run = plan.run, step_id = '', tool, attempt, status, error, started_event } = data as StepData;
    const stepSpan = (): Span =>
      tracer.start({
        name: `step ${step_id.replace(/\.\d+$/, '')}`,
        parent: runSpan(run).traceparent,
        at,
        attributes: { ...about, 'launchgate.step_id': step_id, 'launchgate.tool': tool, 'launchgate.attempt': attempt },
      });
    const ending = { at, attributes: { 'launchgate.event': type, 'launchgate.audit_id': id } };

    if (type === 'plan.created') root.end(ending);
    else if (DECISIONS.includes(type))
      derived('review', id, root.traceparent, plan.revised_at, { 'launchgate.revision': plan.last_revision }).end(
        ending,
      );
    else if (type === 'run.finished') {
      const attributes = { ...ending.attributes, 'launchgate.status': status };
      runSpan(run).end({ at, attributes, error: status === 'failed' ? status : undefined });
    } else if (type === 'lookup.started') begunBy(id).parent = root.traceparent;
    else if (type === 'step.reconcile_started') begunBy(id).parent = runSpan(run).traceparent;
    else if (type === 'step.started') {
      const open = stepSpan();
      Object.assign(begunBy(id), { open, parent: open.traceparent });
    } else if (type === 'step.resolved') stepSpan().end(ending);
    else if (ENDINGS.includes(type)) {
      const call = started_event ? begunBy(started_event) : {};
      // With no open try, the step made no call, or the worker that made it is gone.
      (call.open ?? stepSpan()).end({ ...ending, error: error?.code });
      call.open = undefined;
    }
  }
}

interface StepData {
  run?: number;
  step_id?: string;
  tool?: string;
  attempt?: number;
  status?: string;
  error?: { code: string };
  started_event?: string;
}
