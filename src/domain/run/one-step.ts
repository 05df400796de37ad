import { z } from 'zod';
import { formatDuration } from '../duration.js';
import type { Json } from '../json.js';
import type { ManifestStep } from '../manifest/manifest.js';
import type { Delay, StepState } from './states.js';
import type { ToolFile } from './tool-file.js';

export const StepError = z.object({ code: z.string(), message: z.string() });
export type StepError = z.infer<typeof StepError>;

/** The tool ran, and its reply could not be used. */
export function hasRun({ code }: StepError): boolean {
  return code === 'result_too_large' || code === 'invalid_result' || code === 'input_refused';
}

/** What became of one try. `tokens`: the model tokens that the tool says it used. */
export type Outcome = Ending & { tokens?: number };

type Ending =
  /** `lacksInput`: why a request for input that came before it was not met. */
  | { kind: 'result'; payload: Json; files?: ToolFile[]; lacksInput?: string }
  /** The result does not meet the step's `until`. `said`: the start of it. */
  | { kind: 'not_yet'; said: string; result_hash: string }
  /** The tool said that it failed. */
  | { kind: 'error'; error: StepError; files?: ToolFile[] }
  /** The tool ran, and its reply cannot be used. */
  | { kind: 'unusable'; error: StepError }
  /** The call was not made, and trying again would not help. */
  | { kind: 'refused'; error: StepError }
  /** The call certainly never reached the tool. */
  | { kind: 'unsent'; why: string; retryAfterMs?: number }
  /** The call may have reached the tool. `hasEnded`: it can no longer land. */
  | { kind: 'lost'; why: string; hasEnded?: boolean }
  /** `reconcile` found no effect. `isFinal`: the look began after the call could last have landed. */
  | { kind: 'not_done'; isFinal: boolean }
  | { kind: 'look_failed'; why: string }
  /** The run is ending. */
  | { kind: 'stopped' };

/** What a step remembers between tries. A person's `retry` starts it afresh. */
export interface Tries {
  errors: number;
  losses: number;
  /** A call without an answer may have taken effect. */
  inDoubt: boolean;
  /** Since when its server has been out of reach, in epoch ms. */
  unsentSince?: number;
  /** Until when the last call can land, in epoch ms. */
  landsBy?: number;
  /** The last call asked for input, which stopped its clock. */
  hasAsked?: boolean;
  /** When its `until` runs out, in epoch ms. */
  pollsUntil?: number;
  /** After a restore: who said that it has run, and, if they named it, its result as JSON. */
  wasDone?: { by: string[]; output?: string };
}

export const NO_TRIES: Tries = { errors: 0, losses: 0, inDoubt: false };

export interface Circumstances {
  step: Pick<ManifestStep, 'effect' | 'repeatable' | 'retry' | 'on_failure' | 'timeout_ms' | 'until'> & {
    reconcile?: object;
  };
  state: StepState;
  tries: Tries;
  now: number;
  isStopping: boolean;
  /** How long a server may be out of reach before the step fails. */
  connectWithinMs: number;
}

export interface Move {
  /** A step only begins as `blocked`. */
  state: Exclude<StepState, 'blocked'>;
  tries: Tries;
  error?: StepError;
  waitMs?: number;
  waitsFor?: Delay;
}

/** A call, or a reply to its request for input, is sent within this time of seeing its claim or not at all. */
export const SEND_WINDOW_MS = 3000;
/** How often a call is made again after a lost answer, where that is safe. */
export const MOST_REPEATS = 3;
const LONGEST_BACKOFF_MS = 300_000;
const LOOK_EVERY_MS = 30_000;

/** The one rule for what follows a try. A call is made again only where that cannot repeat an effect. */
export function nextMove(outcome: Outcome, circumstances: Circumstances): Move {
  const { step, now, isStopping } = circumstances;
  const tries = outcome.kind === 'unsent' ? circumstances.tries : { ...circumstances.tries, unsentSince: undefined };
  const at = { ...circumstances, tries };
  switch (outcome.kind) {
    case 'result':
      return { state: 'completed', tries: { ...tries, inDoubt: false } };
    case 'not_yet':
      return afterPoll(outcome.said, at);
    case 'unusable':
      return failure(outcome.error, { ...at, tries: { ...tries, inDoubt: false } });
    case 'refused':
      return failure(outcome.error, at);
    case 'error': {
      const counted = { ...tries, errors: tries.errors + 1, landsBy: now };
      if (isStopping || counted.errors >= step.retry.attempts) return failure(outcome.error, { ...at, tries: counted });
      const { backoff_ms: first } = step.retry;
      const waitMs = Math.min(first * 2 ** tries.errors, Math.max(first, LONGEST_BACKOFF_MS));
      return { state: step.reconcile ? 'checking' : 'ready', tries: counted, error: outcome.error, waitMs };
    }
    case 'unsent':
      return afterUnsent(outcome.why, outcome.retryAfterMs ?? 0, at);
    case 'lost': {
      const landsBy = outcome.hasEnded ? now : tries.hasAsked ? now + SEND_WINDOW_MS + step.timeout_ms : tries.landsBy;
      return afterLoss(outcome.why, { ...at, tries: { ...tries, landsBy } });
    }
    case 'not_done': {
      const remaining = (tries.landsBy ?? now) - now;
      if (!outcome.isFinal)
        return { state: 'checking', tries, waitMs: Math.max(1, Math.min(remaining, LOOK_EVERY_MS)) };
      const certain = { ...at, tries: { ...tries, inDoubt: false } };
      if (isStopping) return stopped(certain);
      if (tries.losses <= MOST_REPEATS) return { state: 'ready', tries: certain.tries };
      return failure(
        { code: 'no_answer', message: `${tries.losses} calls got no answer, and took no effect` },
        certain,
      );
    }
    case 'look_failed':
      return unknown(`reconcile failed: ${outcome.why}`, tries);
    case 'stopped':
      return stopped(at);
  }
}

/** The last poll is made as the time runs out. A poll that is answered forgives the errors before it. */
function afterPoll(said: string, at: Circumstances): Move {
  const { every_ms = 0, within_ms = 0 } = at.step.until ?? {};
  const tries = { ...NO_TRIES, pollsUntil: at.tries.pollsUntil ?? at.now + within_ms };
  if (at.isStopping) return stopped({ ...at, tries });
  const remaining = tries.pollsUntil - at.now;
  if (remaining > 0) return { state: 'ready', tries, waitMs: Math.min(every_ms, remaining), waitsFor: 'condition' };
  const message = `its "until" did not hold within ${formatDuration(within_ms)}. The last result: ${said}`;
  return failure({ code: 'until_expired', message }, { ...at, tries });
}

function afterLoss(why: string, at: Circumstances): Move {
  const { step } = at;
  const tries = { ...at.tries, losses: at.tries.losses + 1, inDoubt: step.effect !== 'read' };
  const error = { code: 'no_answer', message: why };
  if (step.repeatable && !at.isStopping && tries.losses <= MOST_REPEATS) {
    return { state: 'ready', tries, error, waitMs: 250 * 4 ** at.tries.losses };
  }
  if (!tries.inDoubt) return at.isStopping ? stopped({ ...at, tries }) : failure(error, { ...at, tries });
  return step.reconcile ? { state: 'checking', tries, error } : unknown(why, tries);
}

function afterUnsent(why: string, retryAfterMs: number, at: Circumstances): Move {
  const isLook = at.state === 'checking';
  if (at.isStopping && !isLook) return stopped(at);
  const unsentSince = at.tries.unsentSince ?? at.now;
  const waited = at.now - unsentSince;
  const error = { code: 'server_unavailable', message: why };
  if (waited >= at.connectWithinMs) return isLook ? unknown(`reconcile failed: ${why}`, at.tries) : failure(error, at);
  const waitMs = Math.min(Math.max(retryAfterMs, Math.min(250 + waited, 10_000)), at.connectWithinMs - waited);
  return { state: isLook ? 'checking' : 'ready', tries: { ...at.tries, unsentSince }, error, waitMs };
}

function stopped({ tries }: Circumstances): Move {
  return tries.inDoubt
    ? unknown('the run ended before a lost answer was cleared up', tries)
    : { state: 'cancelled', tries };
}

/** A step that may have taken effect is never recorded as having failed. */
function failure(error: StepError, { step, tries, isStopping }: Circumstances): Move {
  if (tries.inDoubt) return unknown(`an earlier call got no answer, and then: ${error.message}`, tries);
  if (step.on_failure === 'continue') return { state: 'tolerated', tries, error };
  return { state: step.on_failure === 'pause' && !isStopping ? 'paused' : 'failed', tries, error };
}

function unknown(why: string, tries: Tries): Move {
  const message = `${why}. The call may have taken effect: look at the system, then resolve the step.`;
  return { state: 'unknown', tries, error: { code: 'outcome_unknown', message } };
}
