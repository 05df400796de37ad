import { Button, NavLink, Stack, Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { FolderGit2, Plus, Search } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { useSignedIn } from '../../api/client';
import { useList } from '../../api/use-list';
import { Listed } from '../../components/loaded';
import { Time } from '../../components/time';
import { Visible } from '../../components/visible';

export function SessionList({ current, onChoose }: { current?: string; onChoose?: () => void }): ReactNode {
  const { launchgate, me, can } = useSignedIn();
  const [address] = useSearchParams();
  const [typed, setTyped] = useState({ q: '', repository: address.get('repository') ?? '' });
  const [filters] = useDebouncedValue(typed, 250);
  const sessions = useList(['sessions', filters], (cursor) =>
    launchgate.http.GET('/v1/sessions', { params: { query: { ...filters, cursor, limit: 30 } } }),
  );
  const empty = (
    <Text size="sm" c="dimmed" ta="center" py="lg">
      {filters.q || filters.repository ? 'No chat matches.' : 'No chats yet.'}
    </Text>
  );
  return (
    <Stack gap="xs">
      {can('requester') && (
        <Button component={Link} to="/chat" onClick={onChoose} variant="default" leftSection={<Plus size={16} />}>
          New chat
        </Button>
      )}
      <TextInput
        type="search"
        aria-label="Search the chats"
        placeholder="Search"
        leftSection={<Search size={15} />}
        value={typed.q}
        onChange={({ target }) => setTyped({ ...typed, q: target.value })}
      />
      <TextInput
        type="search"
        aria-label="Repository"
        placeholder="Repository name or path"
        leftSection={<FolderGit2 size={15} />}
        value={typed.repository}
        onChange={({ target }) => setTyped({ ...typed, repository: target.value })}
      />
      <Listed list={sessions} empty={empty}>
        {(items) => (
          <div>
            {items.map(({ session_id, title, owner, updated_at }) => (
              <NavLink
                key={session_id}
                component={Link}
                to={`/chat/${session_id}`}
                onClick={onChoose}
                aria-current={session_id === current ? 'page' : undefined}
                bdrs="md"
                label={
                  <>
                    <Text span size="sm" fw={500} lineClamp={2}>
                      <Visible text={title ?? 'Untitled'} />
                    </Text>
                    <Text span size="xs" c="dimmed">
                      <Time at={updated_at} /> {owner !== me.subject && <Visible text={`· ${owner}`} />}
                    </Text>
                  </>
                }
              />
            ))}
          </div>
        )}
      </Listed>
    </Stack>
  );
}
