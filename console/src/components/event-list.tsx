import { Box, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { PlanEvent } from '../api/client';
import { Fold } from './fold';
import { JsonView } from './json-view';
import { Rows } from './rows';
import { Time } from './time';
import { Visible } from './visible';

interface Props {
  events: readonly PlanEvent[];
  /** The events are of several plans, so each row names its own. */
  namesPlans?: boolean;
  /** Stands first in an opened event: a link to its plan, say. */
  more?: (event: PlanEvent) => ReactNode;
}

/** Entries of the record. Each opens to all that it holds. */
export function EventList({ events, namesPlans = false, more }: Props): ReactNode {
  return (
    <Rows>
      {events.map((event) => (
        <Fold key={event.id} summary={<Summary event={event} namesPlan={namesPlans} />}>
          {more?.(event)}
          <JsonView value={event} />
        </Fold>
      ))}
    </Rows>
  );
}

function Summary({ event, namesPlan }: { event: PlanEvent; namesPlan: boolean }): ReactNode {
  const { plan_id, type, data, actor, at } = event;
  const subject = [data.step_id, data.module, data.subject].find((name) => typeof name === 'string');
  return (
    <Group component="span" flex={1} justify="space-between" gap="0 1rem" miw={0}>
      <Box component="span" ff="monospace" fz="xs">
        <b>{type}</b> {subject && <Visible text={subject} />}
      </Box>
      <Text span size="xs" c="dimmed">
        {namesPlan && `Plan ${plan_id.slice(0, 8)} · `}
        <Visible text={actor} /> · <Time at={at} exact />
      </Text>
    </Group>
  );
}
