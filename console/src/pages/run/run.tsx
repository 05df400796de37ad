import { Card, Group, Progress, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Plan } from '../../api/client';
import { usePreview } from '../../api/use-preview';
import { Loaded } from '../../components/loaded';
import { Paged } from '../../components/paged';
import { colorOf } from '../../components/status-badge';
import { Time } from '../../components/time';
import { useAddress } from '../../components/use-address';
import { durationOf } from '../../components/wording';
import { useEnding } from '../plan/events';
import { Notices } from '../plan/notices';
import { PlanRecord } from '../plan/plan-record';
import { Answers } from '../wizard/answers';
import { Attention } from './attention';
import { Artifacts, Outputs } from './results';
import { StepDrawer } from './step-drawer';
import { Steps } from './steps';
import { doneOfAll, STEP_STATUSES } from './tally';

interface Props {
  plan: Plan;
  run: NonNullable<Plan['run']>;
}

export function Run({ plan, run }: Props): ReactNode {
  const preview = usePreview(plan);
  const [address, setAddress] = useAddress('step');
  const opened = plan.steps.find(({ id }) => id === address.step);
  return (
    <Stack gap="xl">
      <Standing plan={plan} run={run} />
      {run.state === 'interrupted' && !plan.hold && (
        <Notices
          color="red"
          title="The run was interrupted"
          lines={[
            'Its workflow was terminated in Temporal. Nothing is lost: an operator can resume it from where it stood.',
          ]}
        />
      )}
      {['failed', 'undone'].includes(plan.status) && <LeftInPlace plan={plan} />}
      <Paged items={plan.steps.filter(({ needs_person }) => needs_person)} size={3}>
        {(held) => held.map((step) => <Attention key={step.id} plan={plan} step={step} />)}
      </Paged>
      <Outputs plan={plan} />
      <Artifacts plan={plan} />
      <Loaded query={preview}>
        {(loaded) => <Steps plan={plan} preview={loaded} onOpen={(step) => setAddress({ step })} />}
      </Loaded>
      <Answers plan={plan} />
      <PlanRecord plan={plan} />
      <StepDrawer plan={plan} step={opened} onClose={() => setAddress({ step: null })} />
    </Stack>
  );
}

function LeftInPlace({ plan }: { plan: Plan }): ReactNode {
  const left = useEnding(plan, 'run.finished')?.data.left;
  const lines = Array.isArray(left) ? left.map(String) : [];
  return <Notices color="yellow" title="Not taken back, and still in place" lines={lines} />;
}

function Standing({ plan: { steps, started_at, completed_at, approval, budget }, run }: Props): ReactNode {
  const byStatus = Map.groupBy(steps, ({ status }) => status);
  const facts = [
    run.number > 1 && `Run ${run.number} (${run.action})`,
    approval.given.length > 0 && `Approved by ${approval.given.map(({ subject }) => subject).join(', ')}`,
    budget.spent.cost > 0 && `Cost ${budget.spent.cost}`,
    run.state === 'queued' && 'Waiting for a worker',
    run.number === 1 &&
      started_at &&
      completed_at &&
      `Took ${durationOf(Date.parse(completed_at) - Date.parse(started_at))}`,
  ];
  return (
    <Card padding="md">
      <Group justify="space-between" gap="2px 16px" mb="xs">
        <Text size="sm" fw={600}>
          {doneOfAll(steps)}
        </Text>
        <Text size="xs" c="dimmed">
          {facts.filter(Boolean).join(' · ')}
        </Text>
      </Group>
      <Progress.Root size={6} aria-hidden>
        {STEP_STATUSES.toReversed().map(
          (status) =>
            status !== 'pending' && (
              <Progress.Section
                key={status}
                withAria={false}
                color={colorOf(status)}
                value={(100 * (byStatus.get(status)?.length ?? 0)) / (steps.length || 1)}
              />
            ),
        )}
      </Progress.Root>
      {run.waits_until && (
        <Text size="xs" c="dimmed" mt="xs">
          A step waits until <Time at={run.waits_until} exact />.
        </Text>
      )}
      {run.fails_at && (
        <Text size="xs" c="dimmed" mt="xs">
          If nobody steps in, the run fails <Time at={run.fails_at} />.
        </Text>
      )}
    </Card>
  );
}
