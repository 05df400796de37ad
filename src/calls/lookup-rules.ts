import type { LookupRecord, WantedLookup } from '../domain/intake/lookup-sheet.js';
import { LIMITS } from '../domain/limits.js';
import type { Call } from '../domain/manifest/manifest.js';
import type { Pins } from '../domain/manifest/pin.js';
import type { Outcome, StepError } from '../domain/run/one-step.js';
import { judgeResult } from './judge-result.js';

export type Finding = Pick<LookupRecord, 'result' | 'error'>;

/** The lookup's call, and why it may not be made, if it may not. */
export function pinLookup(
  { name, tool, args, fail_when }: WantedLookup,
  pins: Pins,
): { call: Call; error?: StepError } {
  const call = pins.call(`lookups.${name}`, tool, args, fail_when);
  const [problem] = pins.problems.list();
  if (problem || call.effect === 'read') return { call, error: problem };
  const message = `a lookup needs a read-only tool, and ${call.tool} is not. If it only reads, set "effect: read" for it in the configuration`;
  return { call, error: { code: 'lookup_not_read_only', message } };
}

/** What a lookup comes to. With no `reply`, its time ran out. */
export function findingOf(reply: Outcome | undefined, call: Call, timeout: string): Finding {
  const outcome = reply && judgeResult(reply, call, { module: '' });
  if (outcome?.kind === 'result') {
    if (Buffer.byteLength(JSON.stringify(outcome.payload)) <= LIMITS.lookupResultBytes)
      return { result: outcome.payload };
    return { error: { code: 'result_too_large', message: 'the result is larger than 1 MiB; ask the tool for less' } };
  }
  if (outcome && 'error' in outcome) return { error: outcome.error };
  const message = outcome && 'why' in outcome ? outcome.why : `no answer within ${timeout}`;
  return { error: { code: outcome?.kind === 'unsent' ? 'server_unavailable' : 'no_answer', message } };
}
