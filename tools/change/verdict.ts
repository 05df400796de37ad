import { counted } from '../plain-text.js';
import { someOf } from './branches.js';
import type { Change } from './shapes.js';
import type { ShownDiff } from './shown-diff.js';

/** What is wrong comes first, and in capitals. */
export function verdictOf(
  { items, checks }: Pick<Change, 'items' | 'checks'>,
  { gainSecrets, isMasked }: Omit<ShownDiff, 'diff'>,
): string {
  const failed = checks.filter(({ passed }) => !passed).map(({ name }) => name);
  const undone = items.flatMap(({ outcome }, index) => (outcome === 'applied' ? [] : [String(index + 1)]));
  return [
    failed.length > 0 && `CHECKS FAILED: ${someOf(failed)}.`,
    undone.length > 0 && `NOT APPLIED: item ${someOf(undone)}.`,
    gainSecrets.length > 0 && `ADDS A SECRET: ${someOf(gainSecrets)}.`,
    `${items.length - undone.length} of ${counted(items.length, 'item')} applied.`,
    checks.length > 0
      ? `${checks.length - failed.length} of ${counted(checks.length, 'check')} passed.`
      : 'No checks are configured.',
    isMasked && 'The diff is shown with secrets masked.',
  ]
    .filter(Boolean)
    .join(' ');
}
