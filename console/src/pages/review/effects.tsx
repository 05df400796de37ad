import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api/client';

export type Call = Schemas['ManifestStep'];

/** The gravest first. */
export const EFFECTS = {
  destructive: { label: 'May delete or overwrite', color: 'red' },
  undeclared: { label: 'Effect not declared', color: 'orange' },
  write: { label: 'Creates or changes', color: 'blue' },
  confirm: { label: 'Asks an approver', color: 'yellow' },
  read: { label: 'Only reads', color: 'gray' },
  kept: { label: 'Kept, with no call', color: 'gray' },
};
export type Effect = keyof typeof EFFECTS;

export function effectOf({ tool, effect, effect_declared, keeps }: Call): Effect {
  if (keeps) return 'kept';
  if (tool === 'confirm') return 'confirm';
  return effect === 'destructive' && !effect_declared ? 'undeclared' : effect;
}

export function EffectBadge({ effect }: { effect: Effect }): ReactNode {
  return (
    <Badge color={EFFECTS[effect].color} flex="none">
      {EFFECTS[effect].label}
    </Badge>
  );
}
