import { Button } from '@mantine/core';
import { RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Plan } from '../../api/client';
import { usePlanAction } from '../../api/use-plan-action';
import { Failure } from '../../components/failure';
import { Notices } from '../plan/notices';

/** Some go away by themselves: drafting the plan again repeats failed lookups, and asks servers that were down. */
export function Problems({
  plan: { plan_id, problems, allowed },
  onEdited,
}: {
  plan: Plan;
  onEdited: () => void;
}): ReactNode {
  const retry = usePlanAction((launchgate) => launchgate.answer(plan_id, {}), onEdited);
  const mayPass = problems.some(({ code }) => ['lookup_failed', 'server_unavailable'].includes(code));
  return (
    <>
      <Notices
        color="red"
        title="This must be mended before the plan can be approved"
        lines={problems.map(({ message }) => message)}
      >
        {mayPass && allowed.actions.includes('intake') && (
          <Button
            variant="default"
            size="xs"
            mt="sm"
            leftSection={<RotateCw size={14} />}
            loading={retry.isPending}
            onClick={() => retry.mutate()}
          >
            {retry.isSuccess ? 'Still failing. Try again' : 'Try again'}
          </Button>
        )}
      </Notices>
      {retry.error && <Failure error={retry.error} />}
    </>
  );
}
