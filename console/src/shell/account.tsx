import { ActionIcon, Box, Group, Text, Tooltip, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { LogOut, Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSignedIn } from '../api/client';
import { setCredential } from '../api/credential';

/** Drafts go too: the tab may stay open for someone else. */
function signOut(): void {
  sessionStorage.clear();
  setCredential(null);
}

export function Account(): ReactNode {
  const { subject, tenant, roles } = useSignedIn().me;
  const { setColorScheme } = useMantineColorScheme({ keepTransitions: true });
  const other = useComputedColorScheme() === 'dark' ? 'light' : 'dark';
  const actions = [
    { label: `Use the ${other} theme`, Icon: other === 'dark' ? Moon : Sun, act: () => setColorScheme(other) },
    { label: 'Sign out', Icon: LogOut, act: signOut },
  ];
  return (
    <Group gap={4} wrap="nowrap" p="xs">
      <Box flex={1} miw={0}>
        <Text size="sm" fw={500} truncate>
          {subject}
        </Text>
        <Text size="xs" c="dimmed" truncate title={roles.join(', ')}>
          {tenant} · {roles.join(', ')}
        </Text>
      </Box>
      {actions.map(({ label, Icon, act }, at) => (
        <Tooltip key={at} label={label}>
          <ActionIcon variant="subtle" color="gray" size="lg" aria-label={label} onClick={act}>
            <Icon size={17} />
          </ActionIcon>
        </Tooltip>
      ))}
    </Group>
  );
}
