import { Alert, Button, Card, Code, Text } from '@mantine/core';
import { randomId } from '@mantine/hooks';
import { useMutation, useQuery } from '@tanstack/react-query';
import { CircleAlert, Pause, Play, Zap } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useParams } from 'react-router';
import { answerOf, useSignedIn } from '../../api/client';
import { queryClient } from '../../api/query-client';
import { Columns } from '../../components/columns';
import { Facts } from '../../components/facts';
import { Failure } from '../../components/failure';
import { JsonView } from '../../components/json-view';
import { Loaded } from '../../components/loaded';
import { Note } from '../../components/note';
import { Page } from '../../components/page';
import { ROW, Rows } from '../../components/rows';
import { Section } from '../../components/section';
import { StatusBadge } from '../../components/status-badge';
import { Time } from '../../components/time';
import { Visible } from '../../components/visible';
import { Firings } from './firings';
import { RECHECK_MS, statusOf, timingOf, type Schedule } from './timing';

const ACTIONS = {
  pause: { label: 'Pause', Icon: Pause },
  resume: { label: 'Resume', Icon: Play },
  trigger: { label: 'Trigger now', Icon: Zap },
};

export function SchedulePage(): ReactNode {
  const { http } = useSignedIn().launchgate;
  const { id = '' } = useParams();
  const params = { path: { schedule_id: id } };
  const schedule = useQuery({
    queryKey: ['schedules', id],
    queryFn: () => answerOf(http.GET('/v1/schedules/{schedule_id}', { params })),
    refetchInterval: RECHECK_MS,
  });
  const [key, setKey] = useState(randomId);
  const act = useMutation({
    mutationFn: (action: keyof typeof ACTIONS) =>
      http.POST(`/v1/schedules/{schedule_id}/${action}`, { params, headers: { 'idempotency-key': key } }),
    onSuccess: () => setKey(randomId()),
    onSettled: () => queryClient.invalidateQueries({ queryKey: ['schedules'] }),
  });
  const actions = schedule.data?.allowed.actions.map((action, at) => {
    const { label, Icon } = ACTIONS[action];
    return (
      <Button
        key={at}
        variant="default"
        leftSection={<Icon size={16} />}
        loading={act.isPending && act.variables === action}
        onClick={() => act.mutate(action)}
      >
        {label}
      </Button>
    );
  });
  return (
    <Page
      title={schedule.data?.name ?? 'Schedule'}
      description={schedule.data && timingOf(schedule.data)}
      actions={actions}
    >
      {act.error && <Failure error={act.error} title="That did not work" />}
      <Loaded query={schedule}>{(data) => <Details schedule={data} />}</Loaded>
    </Page>
  );
}

function Details({ schedule }: { schedule: Schedule }): ReactNode {
  const { next_firings, answers, last_error, sync_error, overlap } = schedule;
  const errors = { 'The last firing made no plan': last_error, 'Temporal does not hold it as it is here': sync_error };
  const side = (
    <>
      <Section
        title="Next firings"
        aside={
          next_firings.length > 0 && (
            <Text size="xs" c="dimmed">
              In your time zone
            </Text>
          )
        }
      >
        {next_firings.length === 0 ? (
          <Note>{schedule.paused ? 'None while it is paused.' : 'None.'}</Note>
        ) : (
          <Rows>
            {next_firings.map((at) => (
              <div key={at} className={ROW}>
                <Time at={at} exact />
              </div>
            ))}
          </Rows>
        )}
      </Section>
      {Object.keys(answers).length > 0 && (
        <Section title="Answers">
          <Card padding="md">
            <JsonView value={answers} />
          </Card>
        </Section>
      )}
    </>
  );
  return (
    <>
      {Object.entries(errors).map(
        ([title, error]) =>
          error && (
            <Alert key={title} color="red" icon={<CircleAlert size={18} />} title={title}>
              <Visible text={error} multiline />
            </Alert>
          ),
      )}
      <Card>
        <Facts
          of={{
            Status: <StatusBadge status={statusOf(schedule)} />,
            Capsule: schedule.capsule,
            Owner: schedule.declared ? 'The configuration' : <Visible text={schedule.owner} />,
            Cron: <Code>{schedule.cron}</Code>,
            Prompt: <Visible text={schedule.prompt} multiline />,
            'While a plan is unfinished': overlap === 'skip' ? 'Skips the firing' : 'Makes another',
            'May fire late by': schedule.catch_up,
            Changed: <Time at={schedule.updated_at} />,
          }}
        />
      </Card>
      <Columns side={side}>
        <Firings id={schedule.schedule_id} />
      </Columns>
    </>
  );
}
