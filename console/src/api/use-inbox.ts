import { useSignedIn, type Schemas } from './client';
import { useList, type List } from './use-list';

export function useInbox(): List<Schemas['InboxItem']> {
  const { http } = useSignedIn().launchgate;
  return useList(['inbox'], (cursor) => http.GET('/v1/inbox', { params: { query: { cursor } } }), {
    refetchInterval: 10_000,
  });
}
