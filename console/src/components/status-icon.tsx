import {
  Circle,
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleMinus,
  CirclePause,
  CircleQuestionMark,
  CircleX,
  LoaderCircle,
  Undo2,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { colorOf } from './status-badge';
import { labelOf } from './wording';

const ICONS: Record<string, LucideIcon> = {
  intake: CircleDashed,
  in_progress: CircleDot,
  review: CircleDot,
  approved: CircleDot,
  executing: LoaderCircle,
  running: LoaderCircle,
  waiting: CirclePause,
  needs_attention: CircleAlert,
  unknown: CircleQuestionMark,
  completed: CircleCheck,
  failed: CircleX,
  rejected: CircleX,
  skipped: CircleMinus,
  cancelled: CircleMinus,
  expired: CircleMinus,
  undone: Undo2,
};

/** Its shape tells the status as well as its colour does. */
export function StatusIcon({ status, label = labelOf(status) }: { status: string; label?: string }): ReactNode {
  const Icon = ICONS[status] ?? Circle;
  const color = colorOf(status);
  return (
    <Icon
      size={16}
      role="img"
      aria-label={label}
      color={`var(--mantine-color-${color === 'gray' ? 'dimmed' : `${color}-text`})`}
      className={Icon === LoaderCircle ? 'turning' : undefined}
    />
  );
}
