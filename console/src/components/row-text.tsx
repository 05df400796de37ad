import { Box, Text } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  children: ReactNode;
  below?: ReactNode;
  /** `below` is not cut off after two lines. */
  isWhole?: boolean;
}

/** The wide part of a row: what it is, and a quieter line below. */
export function RowText({ children, below, isWhole = false }: Props): ReactNode {
  return (
    <Box component="span" flex={1} miw={0}>
      <Text span display="block" size="sm" fw={500}>
        {children}
      </Text>
      {below && (
        <Text span size="xs" c="dimmed" mt={2} {...(isWhole ? { display: 'block' } : { lineClamp: 2 })}>
          {below}
        </Text>
      )}
    </Box>
  );
}
