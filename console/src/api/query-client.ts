import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { Refused } from './client';

/** A key that has expired or been revoked is found out by asking whose it is, which leads to the sign-in page. */
function onError(error: Error, isAboutMe = false): void {
  if (error instanceof Refused && error.status === 401 && !isAboutMe)
    void queryClient.invalidateQueries({ queryKey: ['me'] });
}

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: (error, { queryKey }) => onError(error, queryKey[0] === 'me') }),
  mutationCache: new MutationCache({ onError: (error) => onError(error) }),
  // The client itself repeats what is safe to repeat. A change is never queued for later.
  defaultOptions: { queries: { retry: false, networkMode: 'always' }, mutations: { networkMode: 'always' } },
});
