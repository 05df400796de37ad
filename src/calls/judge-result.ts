import { digestOf } from '../domain/digest.js';
import { holds, type Results } from '../domain/expressions/late-values.js';
import { isLate } from '../domain/expressions/markers.js';
import { ExpressionError } from '../domain/expressions/meter.js';
import { valueAt } from '../domain/json.js';
import type { ManifestStep } from '../domain/manifest/manifest.js';
import type { Outcome } from '../domain/run/one-step.js';
import { clipped } from '../domain/wording.js';

/**
 * Many servers report a failure as an ordinary result: `fail_when` tells, and so does input that they did not get.
 * `until` tells whether it is the last.
 */
export function judgeResult(
  outcome: Outcome,
  { fail_when = [], until }: Pick<ManifestStep, 'fail_when' | 'until'>,
  results: Results,
): Outcome {
  if (outcome.kind !== 'result') return outcome;
  const { payload, lacksInput } = outcome;
  if (lacksInput) {
    const message = `${lacksInput}. The tool went on without it: ${clipped(JSON.stringify(payload), 1000)}`;
    return { kind: 'unusable', error: { code: 'input_refused', message } };
  }
  const seen = { ...results, result: payload };
  let judge = 'fail_when';
  try {
    const condition = fail_when.find((each) => holds(each, seen));
    judge = 'until';
    if (condition === undefined && (!until || holds(until.when, seen))) return outcome;
    const text = valueAt(payload, ['text']);
    const said = clipped(typeof text === 'string' ? text : JSON.stringify(payload), 2000);
    if (condition === undefined) return { kind: 'not_yet', said, result_hash: digestOf(payload) };
    return {
      kind: 'error',
      files: outcome.files,
      error: { code: 'tool_error', message: `${said} (fail_when: ${isLate(condition) ? condition.$later : 'true'})` },
    };
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    return {
      kind: 'unusable',
      error: {
        code: 'invalid_result',
        message: `${judge} cannot judge the result: ${error.message}. The tool did run.`,
      },
    };
  }
}
