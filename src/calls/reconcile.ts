import { formatDuration } from '../domain/duration.js';
import { holds, settle, type Results } from '../domain/expressions/late-values.js';
import type { JsonObject } from '../domain/json.js';
import type { ManifestStep } from '../domain/manifest/manifest.js';
import { sealFields } from '../domain/run/mask.js';
import type { Outcome } from '../domain/run/one-step.js';
import type { Secrets } from '../plans/vault.js';
import { judgeResult } from './judge-result.js';

type Look = NonNullable<ManifestStep['reconcile']>;

export function lookArguments(look: Look, results: Results): JsonObject {
  return settle(look.args, { ...results, omitNulls: true }) as JsonObject;
}

/** What a look says about the step. `isFinal`: it began after the step's call could last have landed. */
export function verdictOfLook(
  reply: Outcome,
  step: ManifestStep,
  look: Look,
  results: Results,
  secrets: Pick<Secrets, 'seal' | 'mask'>,
  isFinal: boolean,
): Outcome {
  const outcome = judgeResult(reply, look, results);
  if (outcome.kind === 'unsent') return outcome;
  if (outcome.kind !== 'result') {
    const why =
      'error' in outcome
        ? outcome.error.message
        : 'why' in outcome
          ? outcome.why
          : `no answer within ${formatDuration(step.timeout_ms)}`;
    return { kind: 'look_failed', why };
  }
  const seen = { ...results, result: outcome.payload };
  if (!holds(look.done_when, seen)) return { kind: 'not_done', isFinal };
  const payload = look.result === undefined ? outcome.payload : settle(look.result, seen);
  const sealed = sealFields(payload, step.sensitive ?? [], secrets.seal);
  return { kind: 'result', payload: secrets.mask().value(sealed) };
}
