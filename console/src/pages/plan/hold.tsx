import { MultiSelect, Radio, Stack, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Plan } from '../../api/client';
import { Visible } from '../../components/visible';
import { ActionDialog } from './action-dialog';
import { Notices } from './notices';

const OTHERS = {
  check: {
    label: 'I do not know',
    description:
      'None is called on a guess. One that is safe to repeat is called, one with a reconcile is looked up, and you are asked about each of the rest.',
  },
  not_run: { label: 'None of them has run', description: 'They are called. If one has run after all, it runs twice.' },
  done: {
    label: 'All of them have run',
    description:
      'None that writes is called. Their results are empty, so outputs and undo calls that read those will not work.',
  },
};
type Others = keyof typeof OTHERS;

export function HoldNotice({ plan: { hold, status } }: { plan: Plan }): ReactNode {
  if (!hold) return null;
  const isDraft = status === 'intake' || status === 'review';
  return (
    <Notices color="red" title="Held after a restore" lines={[hold.reason]}>
      <Text size="sm" mt="xs">
        {isDraft ? 'If it is approved, its run starts held. ' : ''}No step is called until an operator resumes it.
        {hold.resume_votes.length > 0 && (
          <Visible text={` That takes more people. So far: ${hold.resume_votes.join(', ')}.`} />
        )}
      </Text>
    </Notices>
  );
}

export function ReleaseDialog({ plan, onClose }: { plan: Plan; onClose: () => void }): ReactNode {
  const [done, setDone] = useState<string[]>([]);
  const [others, setOthers] = useState<Others>('check');
  const { plan_id, run, steps } = plan;
  if (run?.state !== 'interrupted') {
    return (
      <ActionDialog
        title="End the hold"
        explanation="You say that nothing of this plan ran after the backup. If something did, or you do not know, leave the hold: its next run then starts held, and you can say which steps are done."
        isDangerous
        act={(launchgate, reason) => launchgate.resume(plan_id, reason, { others: 'not_run' })}
        onClose={onClose}
      />
    );
  }
  const open = steps.filter(
    ({ status, tool, needs_person }) =>
      tool !== 'confirm' && (needs_person || status === 'pending' || status === 'running'),
  );
  const fields = (): ReactNode => (
    <>
      <MultiSelect
        label="Steps that have run"
        description="They are not called again. If later steps read a step's result, leave it out here, and give the result when you are asked."
        data={open.map(({ id }) => id)}
        searchable
        limit={100}
        value={done}
        onChange={setDone}
      />
      <Radio.Group label="Have the other unfinished steps run?" value={others} onChange={setOthers}>
        <Stack gap="xs" mt="xs">
          {Object.entries(OTHERS).map(([value, texts]) => (
            <Radio key={value} value={value} {...texts} />
          ))}
        </Stack>
      </Radio.Group>
    </>
  );
  return (
    <ActionDialog
      title="Resume the run"
      explanation="What happened after the backup is not on this record. Look in the systems that its tools act on."
      fields={fields}
      isDangerous={others === 'not_run'}
      act={(launchgate, reason) =>
        launchgate.resume(plan_id, reason, { done: done.map((step_id) => ({ step_id })), others })
      }
      onClose={onClose}
    />
  );
}
