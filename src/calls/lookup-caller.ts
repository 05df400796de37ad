import type { Capsule } from '../domain/capsule/schema.js';
import { splitTool } from '../domain/capsule/structure.js';
import { canonical, digestOf } from '../domain/digest.js';
import { durationMs } from '../domain/duration.js';
import { isAllowed } from '../domain/glob.js';
import type { LookupRecord, WantedLookup } from '../domain/intake/lookup-sheet.js';
import { callHash } from '../domain/manifest/effects.js';
import type { Call } from '../domain/manifest/manifest.js';
import type { Pins } from '../domain/manifest/pin.js';
import type { Drafting } from '../plans/drafting.js';
import { within } from '../platform/timers.js';
import type { LookupRelay } from './lookup-relay.js';
import { findingOf, pinLookup, type Finding } from './lookup-rules.js';
import { budgetRefusal, charge, correctCharge } from './spending.js';
import type { ToolCaller } from './tool-caller.js';
import { waitForSlot } from './wait-for-slot.js';

/** Longer arguments are on the record by their hash alone. */
const LONGEST_RECORDED_ARGUMENTS = 16_000;
/** A timer may fire this much early. */
const CLOCK_SLACK_MS = 20;

export interface LookupRequest {
  drafting: Drafting;
  capsule: Capsule;
  wanted: WantedLookup;
  /** For this lookup alone: what it finds wrong is the lookup's failure. */
  pins: Pins;
}

/** Makes the only calls that need no approval. Each is on the plan's record before it is sent. */
export class LookupCaller {
  constructor(
    private readonly caller: ToolCaller,
    private readonly relay: LookupRelay,
  ) {}

  async make(request: LookupRequest): Promise<LookupRecord> {
    const { tool, args, fail_when } = request.wanted;
    const { call, error } = pinLookup(request.wanted, request.pins);
    const finding = error ? { error } : await this.send(call, request);
    return { tool, args, fail_when, server: splitTool(call.tool)[0], ...finding };
  }

  private async send(call: Call, { drafting, capsule, wanted }: LookupRequest): Promise<Finding> {
    const { plan, basis, secrets, aside } = drafting;
    const { name, args, timeout } = wanted;
    if (!basis.tool_limits.every((globs) => isAllowed(globs, call.tool))) {
      const message = `${call.tool} is not among the tools that this request, or its key, is limited to`;
      return { error: { code: 'tool_not_allowed', message } };
    }
    const deadline = performance.now() + durationMs(timeout);
    const left = (): number => Math.max(1, Math.ceil(deadline - performance.now()));
    const step = { plan_id: plan.id, tenant: plan.tenant, run: 0, id: `lookups.${name}` };
    const request = { step, call, args, secrets };
    const ready = this.relay.prepare(request) ?? (await within(left(), this.caller.prepare(request)));
    if (ready?.kind !== 'ready') return findingOf(ready, call, timeout);
    if ((await waitForSlot(ready.takeSlot, left())) > 0) {
      const message = `the rate limit of ${splitTool(call.tool)[0]} leaves no room for it within ${timeout}`;
      return { error: { code: 'rate_limited', message } };
    }

    const about = { lookup: name, tool: call.tool, call_hash: callHash(call.tool, { args }) };
    const started = await aside(capsule, (change) => {
      const refusal = budgetRefusal(change, step.id, call);
      if (refusal) return refusal;
      charge(change, call);
      const shown = canonical(args).length <= LONGEST_RECORDED_ARGUMENTS ? args : undefined;
      return change.record('lookup.started', { ...about, tool_hash: call.tool_hash, args: shown }).id;
    });
    if (typeof started !== 'string') return { error: started };

    const begun = performance.now();
    const outcome = await ready.send({ idempotencyKey: started, auditId: started, openMs: left() });
    const duration_ms = Math.round(performance.now() - begun);
    const finding = findingOf(outcome.kind === 'lost' && left() <= CLOCK_SLACK_MS ? undefined : outcome, call, timeout);
    await aside(capsule, (change) => {
      correctCharge(change, call, outcome);
      if (finding.error) change.record('lookup.failed', { ...about, duration_ms, error: finding.error });
      else change.record('lookup.completed', { ...about, duration_ms, result_hash: digestOf(finding.result) });
    });
    return finding;
  }
}
