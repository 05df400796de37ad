import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api/client';

export type Call = Schemas['ManifestStep'];

/** The gravest first. */
export const EFFECTS = {
  destructive: {
    label: 'May delete or overwrite',
    color: 'red',
    one: 'call may delete or overwrite something',
    several: 'calls may delete or overwrite things',
  },
  undeclared: {
    label: 'Effect not declared',
    color: 'orange',
    one: 'call has an effect that its tool does not declare',
    several: 'calls have effects that their tools do not declare',
  },
  write: {
    label: 'Creates or changes',
    color: 'blue',
    one: 'call creates or changes something',
    several: 'calls create or change things',
  },
  read: { label: 'Only reads', color: 'gray', one: 'call only reads', several: 'calls only read' },
  confirm: {
    label: 'Asks an approver',
    color: 'yellow',
    one: 'step waits for an approver',
    several: 'steps wait for an approver',
  },
  kept: { label: 'Kept, with no call', color: 'gray', one: 'step is kept', several: 'steps are kept' },
};
export type Effect = keyof typeof EFFECTS;

export type Effectful = Pick<Call, 'tool' | 'effect' | 'effect_declared' | 'keeps'>;

export function effectOf({ tool, effect, effect_declared, keeps }: Effectful): Effect {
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
