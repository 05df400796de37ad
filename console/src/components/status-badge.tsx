import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { labelOf } from './wording';

const STATUSES_BY_COLOR = {
  green: ['completed', 'available', 'applied', 'merged', 'ran', 'passed', 'fixed', 'active'],
  blue: ['approved', 'executing', 'running'],
  yellow: [
    'intake',
    'in_progress',
    'review',
    'waiting',
    'missing_credentials',
    'partial',
    'not_run',
    'not_applied',
    'paused',
    'missed',
  ],
  orange: ['needs_attention', 'unknown', 'stale', 'not_fixed'],
  red: ['failed', 'rejected', 'unavailable'],
};

export function colorOf(status: string): string {
  return Object.entries(STATUSES_BY_COLOR).find(([, statuses]) => statuses.includes(status))?.[0] ?? 'gray';
}

/** Of a plan, a module, a step or a server, in the API's own word. */
export function StatusBadge({ status }: { status: string }): ReactNode {
  return (
    <Badge color={colorOf(status)} flex="none">
      {labelOf(status)}
    </Badge>
  );
}
