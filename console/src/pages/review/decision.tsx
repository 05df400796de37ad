import { Box, Button, Card, Divider, Group, Stack, Text, Textarea, Title } from '@mantine/core';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSignedIn, type Plan } from '../../api/client';
import { usePlanAction } from '../../api/use-plan-action';
import { CopyButton } from '../../components/copy-button';
import { Failure } from '../../components/failure';
import { StatusIcon } from '../../components/status-icon';
import { Time } from '../../components/time';
import { useDraft } from '../../components/use-draft';
import { Visible } from '../../components/visible';
import { counted } from '../../components/wording';
import { ActionDialog } from '../plan/action-dialog';
import { DialogButton } from '../plan/dialog-button';

/** `digest` is that of the calls on the screen, and no other is ever sent. */
export function Decision({ plan, digest }: { plan: Plan; digest: string }): ReactNode {
  const { plan_id, approval, allowed, expires_at, run } = plan;
  const { me, can } = useSignedIn();
  const [comment = '', setComment] = useDraft<string>(`${plan_id}/comment`);
  const approve = usePlanAction(
    (launchgate) => launchgate.approve(plan_id, { digest, comment: comment.trim() || undefined }),
    () => setComment(undefined),
  );
  const isStale = digest !== plan.digest;
  const mayApprove = allowed.actions.includes('approve');
  const whyNot = (): string => {
    if (approval.given.some(({ subject }) => subject === me.subject)) return 'You have approved. It waits for others.';
    if (allowed.approval_refusal?.code === 'not_ready') return 'It cannot be approved while it has problems.';
    return (
      allowed.approval_refusal?.message ?? 'Approving takes the approver role. Send the link to someone who has it.'
    );
  };
  return (
    <Card component="section" aria-label="Decision" padding="md">
      <Stack gap="sm">
        <Approvals approval={approval} />
        <Divider />
        {mayApprove ? (
          <Textarea
            aria-label="Comment"
            placeholder="Comment, for the record"
            autosize
            minRows={2}
            maxRows={6}
            value={comment}
            onChange={({ target }) => setComment(target.value)}
          />
        ) : (
          <Text size="sm">
            <Visible text={whyNot()} />
          </Text>
        )}
        {approve.error && <Failure error={approve.error} title="Not approved" />}
        {isStale && (
          <Text size="sm" c="orange" fw={500}>
            The plan has changed. See how, at the top of the page.
          </Text>
        )}
        <Group gap="xs">
          {mayApprove && (
            <Button
              flex={1}
              leftSection={<Check size={16} />}
              disabled={isStale}
              loading={approve.isPending}
              onClick={() => approve.mutate()}
            >
              Approve
            </Button>
          )}
          {allowed.actions.includes('reject') && (
            <DialogButton label="Reject">
              {(close) => (
                <ActionDialog
                  title={run ? 'Reject this change' : 'Reject the plan'}
                  explanation={
                    run
                      ? 'The plan returns to its last approved revision.'
                      : 'The plan ends for good. To have it changed instead, ask its requester to edit it.'
                  }
                  isDangerous
                  act={(launchgate, reason) => launchgate.reject(plan_id, reason)}
                  onClose={close}
                />
              )}
            </DialogButton>
          )}
          {!can('approver') && <CopyButton text={plan.url} label="Copy the link" />}
        </Group>
        <div>
          <Text size="xs" c="dimmed">
            An approval covers exactly these calls:
          </Text>
          <Text fz={11} c="dimmed" ff="monospace">
            {digest}
          </Text>
        </div>
        {expires_at && (
          <Text size="xs" c="dimmed">
            The request expires <Time at={expires_at} />.
          </Text>
        )}
      </Stack>
    </Card>
  );
}

function Approvals({ approval: { required, groups, reasons, given, denied } }: Pick<Plan, 'approval'>): ReactNode {
  const rules = [
    ...groups.map(({ group, approvals }) => `Needs ${counted(approvals, 'approval')} from ${group}`),
    ...reasons,
  ];
  return (
    <>
      <Group justify="space-between">
        <Title order={2} size="h3">
          Approval
        </Title>
        <Text size="sm" c="dimmed">
          {denied ? 'Denied by policy' : `${given.length} of ${Math.max(required, 1)} given`}
        </Text>
      </Group>
      {given.map(({ subject, at, comment }) => (
        <Group key={subject} gap="xs" wrap="nowrap" align="flex-start">
          <Box mt={2} lh={1}>
            <StatusIcon status="completed" label="Approved by" />
          </Box>
          <Box fz="sm">
            <Visible text={subject} />{' '}
            <Text span size="xs" c="dimmed">
              <Time at={at} />
            </Text>
            {comment && (
              <Text size="sm" c="dimmed">
                <Visible text={comment} multiline />
              </Text>
            )}
          </Box>
        </Group>
      ))}
      {rules.map((rule, at) => (
        <Text key={at} size="xs" c="dimmed">
          <Visible text={rule} />
        </Text>
      ))}
    </>
  );
}
