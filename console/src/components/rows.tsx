import { Card } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './rows.module.css';

/** The class of a row of `Rows`: a link, a button or a plain line. */
export const ROW = classes.row;

/** A card whose children are divided by rules. */
export function Rows({ children }: { children: ReactNode }): ReactNode {
  return (
    <Card padding={0} className={classes.rows}>
      {children}
    </Card>
  );
}
