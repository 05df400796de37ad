import { Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { answerOf, useSignedIn, type Plan, type PlanEvent, type Step } from '../../api/client';
import { useList, type List } from '../../api/use-list';
import { useRefetchOn } from '../../api/use-refetch-on';
import { EventList } from '../../components/event-list';
import { Listed } from '../../components/loaded';

/** An ending is followed by few events, but may come after thousands. */
const LAST_EVENTS = 50;

/** The latest event of this type, if it is among the plan's last. */
export function useEnding({ plan_id, event_seq }: Plan, type: string): PlanEvent | undefined {
  const { http } = useSignedIn().launchgate;
  const params = { path: { plan_id }, query: { after: Math.max(event_seq - LAST_EVENTS, 0), limit: LAST_EVENTS } };
  const last = useQuery({
    queryKey: ['last-events', plan_id, event_seq],
    queryFn: () => answerOf(http.GET('/v1/projects/{plan_id}/events', { params })),
  });
  return last.data?.items.findLast((event) => event.type === type);
}

function useEvents({ plan_id, event_seq }: Plan, step?: Step): List<PlanEvent> {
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
