import { randomId } from '@mantine/hooks';
import { useMutation, useQuery, type UseMutationResult, type UseQueryResult } from '@tanstack/react-query';
import { useRef } from 'react';
import { answerOf, useSignedIn, type Launchgate, type Schemas } from '../../api/client';
import { queryClient } from '../../api/query-client';

export type Session = Schemas['Session'];
export type Message = Schemas['Message'];

const RECHECK_MS = 15_000;

export const isUnderWay = ({ status }: Message): boolean =>
  ['intake', 'review', 'approved', 'executing', 'needs_attention'].includes(status);

async function readWhole(launchgate: Launchgate, session_id: string, cursor?: string): Promise<Session> {
  const page = await answerOf(
    launchgate.http.GET('/v1/sessions/{session_id}', { params: { path: { session_id }, query: { cursor } } }),
  );
  if (page.next_cursor === null) return page;
  const rest = await readWhole(launchgate, session_id, page.next_cursor);
  return { ...rest, messages: [...page.messages, ...rest.messages] };
}

/** The newest plan is followed by its stream. Earlier ones that have not ended are asked about now and then. */
export function useSession(id: string | undefined): UseQueryResult<Session> {
  const { launchgate } = useSignedIn();
  return useQuery({
    queryKey: ['session', id],
    queryFn: () => readWhole(launchgate, id ?? ''),
    enabled: id !== undefined,
    refetchInterval: ({ state }) => (state.data?.messages.some(isUnderWay) ? RECHECK_MS : false),
  });
}

/** Sends a message, in a new session if there is none. Resolves with the session's id once the reply can be shown. */
export function useSay(id: string | undefined): UseMutationResult<string, Error, string> {
  const { launchgate } = useSignedIn();
  const { http } = launchgate;
  const started = useRef<string>(undefined);
  // Sending a text again after a failure must not make a second message: the first may have arrived.
  const unanswered = useRef<{ text: string; key: string }>(undefined);
  return useMutation({
    gcTime: 0,
    mutationFn: async (text) => {
      const session_id =
        id ?? (started.current ??= (await answerOf(http.POST('/v1/sessions', { body: {} }))).session_id);
      if (unanswered.current?.text !== text) unanswered.current = { text, key: randomId() };
      const headers = { 'idempotency-key': unanswered.current.key };
      await http.POST('/v1/sessions/{session_id}/messages', {
        params: { path: { session_id } },
        body: { text },
        headers,
      });
      for (const stale of ['sessions', 'resource', 'inbox']) void queryClient.invalidateQueries({ queryKey: [stale] });
      const session = await readWhole(launchgate, session_id);
      await queryClient.cancelQueries({ queryKey: ['session', session_id] });
      queryClient.setQueryData(['session', session_id], session);
      unanswered.current = undefined;
      return session_id;
    },
  });
}
