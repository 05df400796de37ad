import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import classes from './rows.module.css';

interface Props {
  summary: ReactNode;
  startsOpen?: boolean;
  children: ReactNode;
}

/** A row that opens. What is inside is not drawn, and asks for nothing, until then. */
export function Fold({ summary, startsOpen = false, children }: Props): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <div>
      <button type="button" className={classes.row} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <ChevronRight size={14} className={classes.chevron} />
        {summary}
      </button>
      {isOpen && <div className={classes.inside}>{children}</div>}
    </div>
  );
}
