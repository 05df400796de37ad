import { Button, Group, NativeSelect, TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { ListChecks, Plus, Search, SearchX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useSignedIn, type PlanStatus } from '../../api/client';
import { useCatalog } from '../../api/use-catalog';
import { useList } from '../../api/use-list';
import { Empty } from '../../components/empty';
import { Listed } from '../../components/loaded';
import { Page } from '../../components/page';
import { PlanRows } from '../../components/plan-rows';
import { useAddress } from '../../components/use-address';
import { labelOf } from '../../components/wording';

const STATUSES: PlanStatus[] = [
  'intake',
  'review',
  'approved',
  'executing',
  'needs_attention',
  'completed',
  'failed',
  'cancelled',
  'rejected',
  'expired',
  'undone',
];

export function PlansPage(): ReactNode {
  const { launchgate, me, can } = useSignedIn();
  const [filter, setFilter] = useAddress('q', 'status', 'capsule', 'requester');
  const query = { ...filter, status: STATUSES.find((status) => status === filter.status), limit: 50 };
  const plans = useList(
    ['plans', query],
    (cursor) => launchgate.http.GET('/v1/projects', { params: { query: { ...query, cursor } } }),
    { refetchInterval: 10_000 },
  );
  const capsules = useCatalog().data?.map(({ id }) => id) ?? [];
  const choices = [
    ['status', 'Any status', STATUSES, labelOf],
    ['capsule', 'Any capsule', [...capsules, 'inline'], String],
    ['requester', 'Anyone', [me.subject], (subject: string) => (subject === me.subject ? 'Mine' : subject)],
  ] as const;

  const start = can('requester') && (
    <Button component={Link} to="/" leftSection={<Plus size={16} />}>
      New plan
    </Button>
  );
  const clear = (
    <Button component={Link} to="/plans" variant="default">
      Clear the filters
    </Button>
  );
  const empty = Object.values(filter).some(Boolean) ? (
    <Empty icon={SearchX} title="No plan matches" action={clear} />
  ) : (
    <Empty icon={ListChecks} title="No plans yet">
      Every request becomes a plan, which is kept here with its record.
    </Empty>
  );
  return (
    <Page title="Plans" actions={start}>
      <Group gap="xs" role="search">
        <SearchBox text={filter.q ?? ''} onSearch={(q) => setFilter({ q }, { replace: true })} />
        {choices.map(([name, any, values, label]) => (
          <NativeSelect
            key={name}
            aria-label={labelOf(name)}
            flex="1 1 9rem"
            value={filter[name] ?? ''}
            onChange={({ target }) => setFilter({ [name]: target.value })}
            data={[...new Set(['', ...values, filter[name] ?? ''])].map((value) => ({
              value,
              label: value ? label(value) : any,
            }))}
          />
        ))}
      </Group>
      <Listed list={plans} empty={empty}>
        {(items) => <PlanRows plans={items} />}
      </Listed>
    </Page>
  );
}

function SearchBox({ text, onSearch }: { text: string; onSearch: (text: string) => void }): ReactNode {
  const [typed, setTyped] = useState<string>();
  const search = useDebouncedCallback((words: string) => onSearch(words.trim()), 250);
  return (
    <TextInput
      type="search"
      aria-label="Search"
      placeholder="Search requests"
      leftSection={<Search size={16} />}
      flex="6 1 18rem"
      value={typed ?? text}
      onChange={({ target }) => {
        setTyped(target.value);
        search(target.value);
      }}
      onBlur={() => {
        search.flush();
        setTyped(undefined);
      }}
    />
  );
}
