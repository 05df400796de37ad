import { Anchor, Group } from '@mantine/core';
import { Lock, ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import { useSignedIn, type PlanEvent } from '../../api/client';
import { useList } from '../../api/use-list';
import { Empty } from '../../components/empty';
import { EventList } from '../../components/event-list';
import { Listed } from '../../components/loaded';
import { Page } from '../../components/page';
import { useAddress } from '../../components/use-address';
import { FILTERS, Filters } from './filters';

export function AuditPage(): ReactNode {
  return (
    <Page title="Audit" description="The record of every plan that you may read.">
      {useSignedIn().can('auditor') ? (
        <Search />
      ) : (
        <Empty icon={Lock} title="This takes the auditor role">
          Each plan’s own events are on its page.
        </Empty>
      )}
    </Page>
  );
}

function Search(): ReactNode {
  const { http } = useSignedIn().launchgate;
  const { search } = useLocation();
  const [filters, setFilters] = useAddress(...FILTERS);
  const query = { ...filters, order: filters.order === 'oldest' ? 'oldest' : 'newest', limit: 50 } as const;
  const events = useList(['audit', query], (cursor) =>
    http.GET('/v1/audit', { params: { query: { ...query, cursor } } }),
  );
  const empty = (
    <Empty icon={ScrollText} title={search ? 'No event matches' : 'Nothing is recorded yet'}>
      {search ? 'Each filter must match exactly.' : 'The record begins with the first plan.'}
    </Empty>
  );
  return (
    <>
      <Filters
        filters={filters}
        onSearch={(next) =>
          FILTERS.every((name) => (next[name] ?? '') === (filters[name] ?? ''))
            ? void events.refetch()
            : setFilters(next)
        }
      />
      <Listed list={events} empty={empty}>
        {(items) => <EventList events={items} namesPlans more={(event) => <Links event={event} />} />}
      </Listed>
    </>
  );
}

function Links({ event: { plan_id, trace_id } }: { event: PlanEvent }): ReactNode {
  const links = {
    'Open the plan': `/plans/${plan_id}`,
    'All of this plan': `/audit?plan_id=${plan_id}&order=oldest`,
    'All of this trace': `/audit?trace_id=${trace_id}&order=oldest`,
  };
  return (
    <Group gap="0.25rem 1rem" mb="xs">
      {Object.entries(links).map(([label, to]) => (
        <Anchor key={label} component={Link} to={to} size="sm">
          {label}
        </Anchor>
      ))}
    </Group>
  );
}
