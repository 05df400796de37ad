import { Box, Card, Code, Group, List, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Plan, Step } from '../../api/client';
import { JsonView } from '../../components/json-view';
import { Loaded } from '../../components/loaded';
import { colorOf } from '../../components/status-badge';
import { StatusIcon } from '../../components/status-icon';
import { Visible } from '../../components/visible';
import { counted } from '../../components/wording';
import { ResultViews } from '../../results/result-views';
import { DialogButton } from '../plan/dialog-button';
import { CallView } from '../review/call-view';
import classes from '../review/review.module.css';
import { labelOfResolution, ResolveDialog } from './resolve-dialog';
import { useStep } from './use-step';

const UNKNOWN_ORDER = ['mark_done', 'skip', 'retry', 'fail'] as const;

function headingOf({ status, question, attempts }: Step): string {
  if (status === 'unknown') return 'Nobody knows whether this call took effect';
  if (status === 'failed') return `A step failed${attempts > 1 ? ` after ${counted(attempts, 'attempt')}` : ''}`;
  return question?.kind === 'input' ? 'A tool asks for input' : 'The run waits for a confirmation';
}

/** A step that waits for a person, with the decisions that this person can make. */
export function Attention({ plan, step: listed }: { plan: Plan; step: Step }): ReactNode {
  const detail = useStep(plan, listed);
  const step = (listed.details_omitted && detail.data) || listed;
  const { id, status, attempts, result, resolve_votes } = step;
  const question = status === 'waiting' ? step.question : null;
  const allowed = plan.allowed.resolutions[id] ?? [];
  // Calling again is the dangerous way out of an unknown call, so it does not come first.
  const actions = status === 'unknown' ? UNKNOWN_ORDER.filter((action) => allowed.includes(action)) : allowed;
  return (
    <Card
      component="section"
      aria-label={`Decision about ${id}`}
      bd={`1px solid var(--mantine-color-${colorOf(status)}-filled)`}
    >
      <Stack gap="sm">
        <Group gap="xs" wrap="nowrap">
          <Box lh={0} flex="none">
            <StatusIcon status={status} />
          </Box>
          <Title order={2} size="h3">
            {headingOf(step)}
          </Title>
        </Group>
        {question && (
          <Text>
            <Visible text={question.prompt} multiline />
          </Text>
        )}
        {question && <ResultViews values={question.show} readOnly />}
        {question?.show !== undefined && (
          <div className={classes.arguments}>
            <JsonView value={question.show} />
          </div>
        )}
        {!question && result?.error && (
          <Box c={colorOf(status)}>
            <JsonView value={`${result.error.code}: ${result.error.message}`} />
          </Box>
        )}
        {question?.kind !== 'confirm' && (
          <Loaded query={detail}>{({ call }) => call && <CallView call={call} />}</Loaded>
        )}
        {status === 'unknown' && <Advice auditId={result?.call_audit_id} />}
        {resolve_votes.length > 0 && (
          <Text size="sm">
            This takes more than one person. So far: <Visible text={resolve_votes.join(', ')} />.
          </Text>
        )}
        {actions.length === 0 && (
          <Text size="sm" c="dimmed">
            It waits for an {status === 'waiting' ? 'approver' : 'operator'}.
          </Text>
        )}
        {/* A dialog closes when what it was opened for has changed. */}
        <Group gap="xs" key={`${plan.run?.number} ${status} ${attempts} ${question?.hash}`}>
          {actions.map((action, at) => (
            <DialogButton
              key={action}
              label={labelOfResolution(action, step)}
              variant={at === 0 && status !== 'unknown' && action !== 'fail' ? 'filled' : 'default'}
            >
              {(close) => (
                <ResolveDialog
                  planId={plan.plan_id}
                  step={step}
                  call={detail.data?.call}
                  action={action}
                  onClose={close}
                />
              )}
            </DialogButton>
          ))}
        </Group>
      </Stack>
    </Card>
  );
}

function Advice({ auditId }: { auditId?: string | null }): ReactNode {
  return (
    <List type="ordered" size="sm" spacing={4}>
      <List.Item>Make sure that the call is over: its server has been restarted, or its log shows the end.</List.Item>
      <List.Item>
        Look for its effect in the system that the tool acts on.{' '}
        {auditId && (
          <>
            The call carried the audit id <Code>{auditId}</Code>.
          </>
        )}
      </List.Item>
      <List.Item>If the effect is there, mark the step as done. Call again only if it is not.</List.Item>
    </List>
  );
}
