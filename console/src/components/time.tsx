import type { ReactNode } from 'react';

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

function inWords(time: Date): string {
  const ahead = time.getTime() - Date.now();
  if (Math.abs(ahead) > 7 * UNITS[0][1]) return time.toLocaleDateString(undefined, { dateStyle: 'medium' });
  const [unit, ms] = UNITS.find(([, length]) => Math.abs(ahead) >= length) ?? [];
  if (!unit) return ahead > 5000 ? 'within a minute' : 'just now';
  return new Intl.RelativeTimeFormat('en').format(Math.trunc(ahead / ms), unit);
}

export function Time({ at, exact = false }: { at: string; exact?: boolean }): ReactNode {
  const time = new Date(at);
  const whole = time.toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
  return (
    <time dateTime={at} title={at}>
      {exact ? whole : inWords(time)}
    </time>
  );
}
