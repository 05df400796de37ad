import { Button, Group, Spoiler, Stack, Text, VisuallyHidden } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useSignedIn } from '../../api/client';
import { Loaded } from '../../components/loaded';
import { Paged } from '../../components/paged';
import { ROW, Rows } from '../../components/rows';
import { StatusBadge } from '../../components/status-badge';
import { StatusIcon } from '../../components/status-icon';
import { Visible } from '../../components/visible';
import { hasResultView, ResultViews } from '../../results/result-views';
import classes from './chat.module.css';
import type { Message } from './use-session';

export function Said({ text }: { text: string }): ReactNode {
  return (
    <div className={classes.said}>
      <VisuallyHidden>Message: </VisuallyHidden>
      <Visible text={text} multiline />
    </div>
  );
}

/** A message and its reply. The last message of each plan also shows that plan, and what it has made. */
export function Exchange(props: { message: Message; endsPlan: boolean; isLast: boolean }): ReactNode {
  const { message, endsPlan, isLast } = props;
  const { text, reply, outputs, plan_id, tool_calls } = message;
  const confirms = tool_calls.filter(({ tool, status }) => tool === 'confirm' && status === 'waiting');
  const hasView = hasResultView(outputs);
  const words = (
    <Text size="sm" lh={1.6}>
      <VisuallyHidden>Reply: </VisuallyHidden>
      <Visible text={reply} multiline />
    </Text>
  );
  return (
    <Stack component="article" gap="sm">
      <Said text={text} />
      {reply && !hasView && words}
      {hasView && reply !== String(outputs.fix_prompt).trim() && (
        <Spoiler
          maxHeight={112}
          showLabel="Show the whole reply"
          hideLabel="Show less"
          styles={{ control: { fontSize: 13 } }}
        >
          {words}
        </Spoiler>
      )}
      <ResultViews values={outputs} readOnly={isLast} />
      {confirms.map(({ id }) => (
        <ToConfirm key={id} planId={plan_id} stepId={id} />
      ))}
      {endsPlan && <PlanCalls message={message} />}
    </Stack>
  );
}

function ToConfirm({ planId, stepId }: { planId: string; stepId: string }): ReactNode {
  const { launchgate } = useSignedIn();
  const step = useQuery({ queryKey: ['to-confirm', planId, stepId], queryFn: () => launchgate.step(planId, stepId) });
  return (
    <Loaded query={step}>
      {({ question }) => (
        <>
          <Text size="sm" fw={500}>
            <Visible text={question?.prompt ?? ''} multiline />
          </Text>
          <ResultViews values={question?.show} readOnly />
        </>
      )}
    </Loaded>
  );
}

function PlanCalls({ message: { plan_id, capsule, status, tool_calls } }: { message: Message }): ReactNode {
  const waits = ['review', 'needs_attention'].includes(status) || tool_calls.some((call) => call.status === 'waiting');
  return (
    <Rows>
      <Group pl="md" pr={8} py={6} gap="xs" justify="space-between" wrap="nowrap">
        <Group gap="xs" miw={0}>
          <Text size="xs" fw={600}>
            Plan{' '}
            {capsule && (
              <Text span inherit c="dimmed" fw={400} ff="monospace">
                {capsule}
              </Text>
            )}
          </Text>
          <StatusBadge status={status} />
        </Group>
        <Button
          component={Link}
          to={`/plans/${plan_id}`}
          size="xs"
          flex="none"
          variant={waits ? 'filled' : 'subtle'}
          rightSection={<ArrowRight size={14} />}
        >
          {waits ? 'Review' : 'Open'}
          <VisuallyHidden> the plan</VisuallyHidden>
        </Button>
      </Group>
      {tool_calls.length > 0 && (
        <Stack gap={0} py={4}>
          <Paged items={tool_calls} size={6}>
            {(calls) =>
              calls.map((call) => (
                <Group key={call.id} className={ROW} py={4} wrap="nowrap">
                  <StatusIcon status={call.status} />
                  <Text size="xs" flex={1}>
                    <Visible text={call.title} />{' '}
                    <Text span inherit c="dimmed" ff="monospace" display="inline-block">
                      <Visible text={call.tool} />
                    </Text>
                  </Text>
                </Group>
              ))
            }
          </Paged>
        </Stack>
      )}
    </Rows>
  );
}
