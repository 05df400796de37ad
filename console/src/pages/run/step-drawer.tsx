import { Alert, Card, Drawer, Group, Progress, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Plan, Schemas, Step } from '../../api/client';
import { JsonView } from '../../components/json-view';
import { Loaded } from '../../components/loaded';
import { Section } from '../../components/section';
import { StatusBadge } from '../../components/status-badge';
import { Time } from '../../components/time';
import { Visible } from '../../components/visible';
import { counted, durationOf } from '../../components/wording';
import { Events } from '../plan/events';
import { CallView } from '../review/call-view';
import { Attention } from './attention';
import classes from './run.module.css';
import { msTaken } from './tally';
import { useStep } from './use-step';

const WAITS_FOR = {
  time: 'Its module may not start yet.',
  condition: 'It is called again until its condition holds.',
  rate_limit: "It waits for its server's rate limit.",
  tenant_limit: 'It waits until fewer steps of this tenant are running.',
  worker: 'No worker of its task queue has taken it.',
};

export function StepDrawer({ plan, step, onClose }: { plan: Plan; step?: Step; onClose: () => void }): ReactNode {
  return (
    <Drawer opened={step !== undefined} onClose={onClose} size={640} title={step && <Visible text={step.title} />}>
      {step && <StepDetails key={step.id} plan={plan} step={step} />}
    </Drawer>
  );
}

function StepDetails({ plan, step }: { plan: Plan; step: Step }): ReactNode {
  const { status, attempts, started_at, waits_for, next_try_at, needs_person } = step;
  const detail = useStep(plan, step);
  const progress = step.progress ?? detail.data?.progress;
  const error = step.result?.error;
  const ms = msTaken(step);
  return (
    <Stack gap="lg">
      <Group gap="xs">
        <StatusBadge status={status} />
        <Text size="xs" c="dimmed">
          {counted(attempts, 'attempt')}
          {started_at && (
            <>
              {' '}
              · started <Time at={started_at} exact />
            </>
          )}
          {ms !== undefined && ` · took ${durationOf(ms)}`}
          {next_try_at && status === 'pending' && (
            <>
              {' '}
              · next try <Time at={next_try_at} exact />
            </>
          )}
        </Text>
      </Group>
      {waits_for && <Text size="sm">{WAITS_FOR[waits_for]}</Text>}
      {needs_person && <Attention plan={plan} step={step} />}
      {error && !needs_person && (
        <Alert color="red" role="note" title={error.code}>
          <JsonView value={error.message} />
        </Alert>
      )}
      {progress && <StepProgress progress={progress} />}
      <Loaded query={detail}>
        {({ call, result }) => (
          <>
            <Section title="Input">
              <Card padding="md" fz="sm">
                {call ? <CallView call={call} /> : 'Its condition was false before approval, so it has no call.'}
              </Card>
            </Section>
            {result && (result.success || result.payload !== null) && (
              <Section title="Result">
                <Card padding="md">
                  <JsonView value={result.payload} />
                </Card>
              </Section>
            )}
          </>
        )}
      </Loaded>
      <Section title="Audit entries">
        <Events plan={plan} step={step} />
      </Section>
    </Stack>
  );
}

function StepProgress({
  progress: { progress, total, lines, line_count },
}: {
  progress: Schemas['Progress'];
}): ReactNode {
  const count = (
    <Text size="xs" c="dimmed">
      {total ? `${progress} of ${total}` : progress}
      {line_count > lines.length && ` · the last ${lines.length} of ${line_count} lines`}
    </Text>
  );
  return (
    <Section title="Progress" aside={count}>
      {total !== null && total > 0 && (
        <Progress size={6} value={Math.min((100 * progress) / total, 100)} aria-label="Progress" />
      )}
      {lines.length > 0 && (
        <div className={classes.log} role="log" aria-label="Messages" tabIndex={0}>
          <Visible text={lines.join('\n')} multiline />
        </div>
      )}
    </Section>
  );
}
