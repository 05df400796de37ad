import { Stack, Text, Title } from '@mantine/core';
import { GitCommitHorizontal, MessagesSquare, ShieldCheck, Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSignedIn } from '../../api/client';
import { Empty } from '../../components/empty';
import { RowText } from '../../components/row-text';
import { ROW, Rows } from '../../components/rows';

const OPENERS = [
  { Icon: Workflow, text: 'web calls api, which reads db and cache', does: 'Draws a diagram that you can then style' },
  { Icon: ShieldCheck, text: 'Audit my repository', does: 'Finds secrets, risky code and habits in its history' },
  { Icon: GitCommitHorizontal, text: 'Apply a change plan', does: 'Makes one commit, and merges it once you confirm' },
];

export function Welcome({ onChoose }: { onChoose: (text: string) => void }): ReactNode {
  if (!useSignedIn().can('requester')) {
    return (
      <Empty icon={MessagesSquare} title="You cannot start a chat">
        Each message makes a plan, which takes the requester role.
      </Empty>
    );
  }
  return (
    <Stack my="auto" mx="auto" w="100%" maw={480} gap="xs">
      <Title order={2} size="h1">
        What should be done?
      </Title>
      <Text size="sm" c="dimmed" mb="sm">
        Each message becomes a plan. What needs approval waits for it on the plan’s page.
      </Text>
      <Rows>
        {OPENERS.map(({ Icon, text, does }) => (
          <button key={text} type="button" className={ROW} onClick={() => onChoose(text)}>
            <Icon size={18} color="var(--mantine-color-dimmed)" />
            <RowText below={does}>{text}</RowText>
          </button>
        ))}
      </Rows>
    </Stack>
  );
}
