import { Card, Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** Stands in for a section's rows when it has none. */
export function Note({ children }: { children: ReactNode }): ReactNode {
  return (
    <Card padding="md">
      <Text size="sm" c="dimmed">
        {children}
      </Text>
    </Card>
  );
}
