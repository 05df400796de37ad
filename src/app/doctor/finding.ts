export type Check =
  'configuration' | 'programs' | 'keys' | 'database' | 'temporal' | 'workers' | 'kafka' | 'servers' | 'capsules';

/** One thing that was looked at. `failed`: something that the operator asked for cannot work. */
export interface Finding {
  check: Check;
  status: 'ok' | 'warning' | 'failed';
  message: string;
  /** How to mend it, where the message does not say. */
  cure?: string;
}

type Verdict = (message: string, cure?: string) => Finding;

export function findingsOf(check: Check): Record<Finding['status'], Verdict> {
  const verdict =
    (status: Finding['status']): Verdict =>
    (message, cure) => ({ check, status, message, cure });
  return { ok: verdict('ok'), warning: verdict('warning'), failed: verdict('failed') };
}
