import type { Step } from '../../api/client';

/** What most needs a look comes first. */
export const STEP_STATUSES: Step['status'][] = [
  'unknown',
  'failed',
  'waiting',
  'running',
  'pending',
  'cancelled',
  'completed',
  'undone',
  'skipped',
];

/** The status that stands for several steps. */
export function statusOfAll(steps: readonly Step[]): Step['status'] {
  const present = new Set(steps.map(({ status }) => status));
  return STEP_STATUSES.find((status) => present.has(status)) ?? 'pending';
}

export function doneOfAll(steps: readonly Step[]): string {
  const due = steps.filter(({ status }) => status !== 'skipped');
  const done = due.filter(({ status }) => status === 'completed' || status === 'undone');
  const skipped = due.length < steps.length ? `, ${steps.length - due.length} skipped` : '';
  return `${done.length.toLocaleString('en')} of ${due.length.toLocaleString('en')} done${skipped}`;
}

export function msTaken({ started_at, finished_at }: Step): number | undefined {
  return started_at && finished_at ? Date.parse(finished_at) - Date.parse(started_at) : undefined;
}
