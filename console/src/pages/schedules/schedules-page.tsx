import { Badge, Code, Text } from '@mantine/core';
import { CalendarClock } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useSignedIn } from '../../api/client';
import { useList } from '../../api/use-list';
import { Empty } from '../../components/empty';
import { Listed } from '../../components/loaded';
import { Page } from '../../components/page';
import { RowText } from '../../components/row-text';
import { ROW, Rows } from '../../components/rows';
import { StatusBadge } from '../../components/status-badge';
import { Time } from '../../components/time';
import { RECHECK_MS, statusOf, timingOf, type Schedule } from './timing';

export function SchedulesPage(): ReactNode {
  const { http } = useSignedIn().launchgate;
  const schedules = useList(['schedules'], (cursor) => http.GET('/v1/schedules', { params: { query: { cursor } } }), {
    refetchInterval: RECHECK_MS,
  });
  const empty = (
    <Empty icon={CalendarClock} title="No schedules">
      Declare one under a tenant’s <Code>schedules</Code> in the configuration, or make one with{' '}
      <Code>POST /v1/schedules</Code>.
    </Empty>
  );
  return (
    <Page title="Schedules" description="Each makes a plan at set times, which is reviewed like any other.">
      <Listed list={schedules} empty={empty}>
        {(items) => (
          <Rows>
            {items.map((schedule) => (
              <Row key={schedule.schedule_id} schedule={schedule} />
            ))}
          </Rows>
        )}
      </Listed>
    </Page>
  );
}

function Row({ schedule }: { schedule: Schedule }): ReactNode {
  const [next] = schedule.next_firings;
  return (
    <Link to={`/schedules/${schedule.schedule_id}`} className={ROW}>
      <RowText below={`${timingOf(schedule)} · ${schedule.capsule}`}>
        {schedule.name} {(schedule.last_error ?? schedule.sync_error) && <Badge color="red">Has an error</Badge>}
      </RowText>
      {next && (
        <Text size="xs" c="dimmed" flex="none" visibleFrom="xs">
          Next: <Time at={next} />
        </Text>
      )}
      <StatusBadge status={statusOf(schedule)} />
    </Link>
  );
}
