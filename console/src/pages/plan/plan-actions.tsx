import { Button } from '@mantine/core';
import { Ban, ExternalLink, Pencil, Play, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Plan } from '../../api/client';
import { useAddress } from '../../components/use-address';
import { AmendDialog } from '../wizard/amend-dialog';
import { ActionDialog } from './action-dialog';
import { DialogButton } from './dialog-button';
import { ReleaseDialog } from './hold';

export function PlanActions({ plan }: { plan: Plan }): ReactNode {
  const { plan_id, status, run, allowed } = plan;
  const [{ edit }, setAddress] = useAddress('edit');
  const may = (action: Plan['allowed']['actions'][number]): boolean => allowed.actions.includes(action);
  const isDraft = status === 'intake' || status === 'review';
  const cancelling = !isDraft
    ? {
        title: 'Cancel the run',
        explanation:
          'No further step starts. Calls in flight are seen to their end, and nothing is taken back. Afterwards you can undo the plan, or amend it to run the rest.',
      }
    : run
      ? { title: 'Withdraw this change', explanation: 'The plan returns to its last approved revision.' }
      : {
          title: 'Cancel the plan',
          explanation: `The plan ends for good.${plan.hold ? '' : ' None of its steps has run.'}`,
        };
  return (
    <>
      {run?.temporal_url && !isDraft && (
        <Button
          component="a"
          href={run.temporal_url}
          target="_blank"
          rel="noreferrer"
          variant="default"
          rightSection={<ExternalLink size={14} />}
        >
          Temporal
        </Button>
      )}
      {may('intake') && status === 'review' && !edit && (
        <Button variant="default" leftSection={<Pencil size={14} />} onClick={() => setAddress({ edit: 'plan' })}>
          Edit
        </Button>
      )}
      {may('resume') && plan.hold && (
        <DialogButton label="Resume" variant="filled" leftSection={<Play size={14} />}>
          {(close) => <ReleaseDialog plan={plan} onClose={close} />}
        </DialogButton>
      )}
      {may('resume') && !plan.hold && (
        <DialogButton label="Resume" variant="filled" leftSection={<Play size={14} />}>
          {(close) => (
            <ActionDialog
              title="Resume the run"
              explanation="The run goes on from where it stood. No completed step is repeated."
              act={(launchgate, reason) => launchgate.resume(plan_id, reason)}
              onClose={close}
            />
          )}
        </DialogButton>
      )}
      {may('amend') && (
        <DialogButton label="Amend" leftSection={<Pencil size={14} />}>
          {(close) => <AmendDialog plan={plan} onClose={close} />}
        </DialogButton>
      )}
      {may('undo') && (
        <DialogButton label="Undo" leftSection={<Undo2 size={14} />}>
          {(close) => (
            <ActionDialog
              title="Plan the undo"
              explanation={`You will see the calls that take this plan back, and what they leave in place. None is made until they are approved.${run?.state === 'finished' ? '' : ' The paused run ends now, as failed.'}`}
              act={(launchgate, reason) => launchgate.undo(plan_id, reason)}
              onClose={close}
            />
          )}
        </DialogButton>
      )}
      {may('cancel') && (
        // A dialog that was opened for a draft must not cancel the run that has started since.
        <DialogButton key={cancelling.title} label={cancelling.title} leftSection={<Ban size={14} />}>
          {(close) => (
            <ActionDialog
              {...cancelling}
              isDangerous
              act={(launchgate, reason) => launchgate.cancel(plan_id, reason)}
              onClose={close}
            />
          )}
        </DialogButton>
      )}
    </>
  );
}
