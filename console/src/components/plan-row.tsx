import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { ROW } from './rows';

/** A row of `Rows` that opens its plan, if it has one. */
export function PlanRow({ planId, children }: { planId?: string | null; children: ReactNode }): ReactNode {
  if (!planId) return <div className={ROW}>{children}</div>;
  return (
    <Link to={`/plans/${planId}`} className={ROW}>
      {children}
    </Link>
  );
}
