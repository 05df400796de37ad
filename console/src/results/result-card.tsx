import { Group, Text } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Rows } from '../components/rows';

interface Props {
  icon: LucideIcon;
  title: ReactNode;
  aside?: ReactNode;
  children: ReactNode;
}

export function ResultCard({ icon: Icon, title, aside, children }: Props): ReactNode {
  return (
    <Rows>
      <Group px="md" py={8} mih={46} justify="space-between" gap="xs">
        <Group gap="xs" wrap="nowrap" miw={0}>
          <Icon size={16} color="var(--mantine-color-dimmed)" style={{ flex: 'none' }} />
          <Text size="sm" fw={600}>
            {title}
          </Text>
        </Group>
        <Group gap={6}>{aside}</Group>
      </Group>
      {children}
    </Rows>
  );
}
