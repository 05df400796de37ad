import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './columns.module.css';

/** `side` stays in view beside the rest; on a narrow screen, it comes after. */
export function Columns({ side, children }: { side: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className={classes.columns}>
      <Stack gap="xl">{children}</Stack>
      <Stack gap="lg" className={classes.side}>
        {side}
      </Stack>
    </div>
  );
}
