import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { Visible } from './visible';

interface Props {
  replies: readonly string[];
  labelOf?: (reply: string) => string;
  onPick: (reply: string) => void;
}

export function QuickReplies({ replies, labelOf = String, onPick }: Props): ReactNode {
  if (replies.length === 0) return null;
  return (
    <Group gap={6} role="group" aria-label="Quick replies">
      {replies.map((reply) => (
        <Button key={reply} variant="default" size="xs" radius="xl" fw={500} maw="100%" onClick={() => onPick(reply)}>
          <Visible text={labelOf(reply)} />
        </Button>
      ))}
    </Group>
  );
}
