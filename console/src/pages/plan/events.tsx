import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useSignedIn, type Plan, type PlanEvent, type Step } from '../../api/client';
import { useList, type List } from '../../api/use-list';
import { useRefetchOn } from '../../api/use-refetch-on';
import { EventList } from '../../components/event-list';
import { Listed } from '../../components/loaded';

export function useEvents({ plan_id, event_seq }: Plan, step?: Step): List<PlanEvent> {
  const { http } = useSignedIn().launchgate;
  const events = useList(['events', plan_id, step?.id], (cursor) =>
    http.GET('/v1/projects/{plan_id}/events', { params: { path: { plan_id }, query: { cursor, step_id: step?.id } } }),
  );
  useRefetchOn(event_seq, events);
  return events;
}

/** The plan's events, or those of one step. */
export function Events({ plan, step }: { plan: Plan; step?: Step }): ReactNode {
  const empty = (
    <Text size="sm" c="dimmed">
      Nothing is recorded yet.
    </Text>
  );
  return (
    <Stack gap="xs">
      <Listed list={useEvents(plan, step)} empty={empty}>
        {(events) => <EventList events={events} />}
      </Listed>
    </Stack>
  );
}
