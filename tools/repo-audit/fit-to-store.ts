import { oneLine } from '../plain-text.js';
import type { SecretMask } from '../secrets/secret-mask.js';
import { Severity, type Observation, type ScannerResult } from './shapes.js';

export const MOST_FINDINGS = 5000;
const rank = ({ severity }: Observation): number => Severity.options.indexOf(severity);

/** Bounds a scanner's findings, and takes secrets and control characters out of every text that will be stored. */
export async function fitToStore(result: ScannerResult, mask: SecretMask): Promise<ScannerResult> {
  const kept = result.observations.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_FINDINGS);
  const texts = kept.flatMap(({ rule, title, file, evidence = [] }) => [
    rule,
    title,
    file ?? '',
    ...evidence.map(({ subject }) => subject),
  ]);
  for (const text of new Set(texts)) await mask.learn(text.slice(0, 2000));
  const line = (text: string): string => oneLine(mask.hide(text));
  const path = (text: string): string => mask.hide(text).replaceAll('\0', '').slice(0, 4096).toWellFormed();
  return {
    ...result,
    ...(kept.length < result.observations.length && {
      status: 'partial',
      detail: `only the worst ${MOST_FINDINGS} of ${result.observations.length} findings are kept`,
    }),
    observations: kept.map((each) => ({
      ...each,
      rule: line(each.rule),
      title: line(each.title),
      file: each.file === null ? null : path(each.file),
      evidence: each.evidence?.map((evidence) => ({ ...evidence, subject: line(evidence.subject) })),
    })),
    unread: result.unread.map(path),
  };
}
