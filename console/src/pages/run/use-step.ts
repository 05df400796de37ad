import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { answerOf, useSignedIn, type Plan, type Schemas, type Step } from '../../api/client';
import { useRefetchOn } from '../../api/use-refetch-on';

/** A step with its call, and with all that a large plan leaves out of it. */
export function useStep({ plan_id, run, event_seq }: Plan, step: Step): UseQueryResult<Schemas['StepDetail']> {
  const { http } = useSignedIn().launchgate;
  const params = { path: { plan_id, step_id: step.id } };
  const query = useQuery({
    queryKey: ['step', plan_id, run?.number, step.id],
    queryFn: () => answerOf(http.GET('/v1/projects/{plan_id}/steps/{step_id}', { params })),
  });
  useRefetchOn(step.details_omitted ? event_seq : `${step.status} ${step.attempts}`, query);
  return query;
}
