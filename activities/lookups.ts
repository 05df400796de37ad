import type { LookupRelay } from '../src/calls/lookup-relay.js';
import type { ToolCaller } from '../src/calls/tool-caller.js';

export interface LookupActivities {
  run_lookup: (id: string, openMs: number) => Promise<void>;
}

export function createLookupActivities(relay: LookupRelay, caller: ToolCaller): LookupActivities {
  return { run_lookup: (id, openMs) => relay.carryOut(id, openMs, caller) };
}
