import { Alert } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Plan } from '../../api/client';
import { usePreview } from '../../api/use-preview';
import { Loaded } from '../../components/loaded';
import { Visible } from '../../components/visible';
import { Calls } from '../review/calls';
import { Answers } from '../wizard/answers';
import { useEnding } from './events';
import { PlanRecord } from './plan-record';

/** A plan that was rejected, was cancelled or expired before it ever ran. */
export function Withdrawn({ plan }: { plan: Plan }): ReactNode {
  const preview = usePreview(plan);
  const ending = useEnding(plan, `plan.${plan.status}`);
  const reason = ending?.data.reason;
  return (
    <>
      <Alert
        color="gray"
        role="note"
        title={`This plan ${plan.status === 'expired' ? 'has' : 'was'} ${plan.status}, and never ran`}
      >
        {ending && (
          <Visible
            text={typeof reason === 'string' ? `${ending.actor}: ${reason}` : `${ending.actor} gave no reason.`}
            multiline
          />
        )}
      </Alert>
      {plan.digest && <Loaded query={preview}>{(loaded) => <Calls preview={loaded} />}</Loaded>}
      <Answers plan={plan} />
      <PlanRecord plan={plan} />
    </>
  );
}
