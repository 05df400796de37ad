import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useSignedIn, type Launchgate, type Plan } from './client';
import { queryClient } from './query-client';
import { showPlan } from './use-plan';

/** A request that changes a plan. `onDone` runs even if the change takes the asking component off the page. */
export function usePlanAction<Input = void>(
  act: (launchgate: Launchgate, input: Input) => Promise<Plan>,
  onDone?: (plan: Plan) => void,
): UseMutationResult<Plan, Error, Input> {
  const { launchgate } = useSignedIn();
  return useMutation({
    mutationFn: (input) => act(launchgate, input),
    onSuccess: (plan) => {
      showPlan(plan);
      onDone?.(plan);
      void queryClient.invalidateQueries({ queryKey: ['inbox'] });
    },
    // Most refusals mean that the plan has moved on.
    onError: () => void queryClient.invalidateQueries({ queryKey: ['plan'] }),
    // The input may hold a secret.
    gcTime: 0,
  });
}
