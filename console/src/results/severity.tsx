import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Severity } from './shapes';

export const SEVERITY = {
  critical: { label: 'Critical', color: 'red', fill: 'red.8' },
  high: { label: 'High', color: 'orange', fill: 'orange.5' },
  medium: { label: 'Medium', color: 'yellow', fill: 'yellow.3' },
  low: { label: 'Low', color: 'gray', fill: 'gray.5' },
};

export function SeverityBadge({ severity, count }: { severity: Severity; count?: number }): ReactNode {
  const { label, color } = SEVERITY[severity];
  return (
    <Badge color={color} flex="none">
      {count === undefined ? label : `${count} ${severity}`}
    </Badge>
  );
}
