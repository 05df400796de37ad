import { useDocumentVisibility } from '@mantine/hooks';
import { replaceEqualDeep, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect } from 'react';
import { pause } from '../../../src/client/pause.js';
import { useSignedIn, type Launchgate, type Plan } from './client';
import { queryClient } from './query-client';

/** The stream reconnects in silence, so only asking finds out that the service is gone. */
const RECHECK_MS = 30_000;
const REOPEN_MS = 5000;

/** Three readings a second, and one in three seconds for the largest plan. */
const restAfter = ({ steps }: Plan): number => 300 + steps.length / 2;

/** Shows a plan that the service has just answered with. */
export function showPlan(plan: Plan): void {
  queryClient.setQueryData(['plan', plan.plan_id], plan);
}

/** Answers can overtake each other. */
function newer(shown: unknown, arrived: unknown): unknown {
  return shown && (shown as Plan).event_seq > (arrived as Plan).event_seq ? shown : replaceEqualDeep(shown, arrived);
}

async function follow(launchgate: Launchgate, planId: string, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    try {
      for await (const plan of launchgate.watch(planId, { signal, progress: true })) {
        if (signal.aborted) return;
        showPlan(plan);
        await pause(restAfter(plan), signal);
      }
    } catch {
      // The query meets the same fault, and shows it.
      if (!signal.aborted) await queryClient.invalidateQueries({ queryKey: ['plan', planId], exact: true });
    }
    await pause(REOPEN_MS, signal);
  }
}

/** A plan, kept live. That takes one of a browser's six connections to a host, so a hidden tab lets go of it. */
export function usePlan(planId: string, { live = true }: { live?: boolean } = {}): UseQueryResult<Plan> {
  const { launchgate } = useSignedIn();
  const query = useQuery({
    queryKey: ['plan', planId],
    queryFn: () => launchgate.plan(planId),
    structuralSharing: newer,
    refetchInterval: live && RECHECK_MS,
  });
  const isFollowed = useDocumentVisibility() === 'visible' && live && query.data !== undefined;
  useEffect(() => {
    if (!isFollowed) return;
    const left = new AbortController();
    void follow(launchgate, planId, left.signal);
    return () => left.abort();
  }, [launchgate, planId, isFollowed]);
  return query;
}
