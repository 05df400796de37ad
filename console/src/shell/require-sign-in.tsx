import { Center, Loader } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useMemo, type ReactNode } from 'react';
import { answerOf, Launchgate, Refused, SignedInContext, type SignedIn } from '../api/client';
import { bearerFor, useCredential } from '../api/credential';
import { queryClient } from '../api/query-client';
import { Shell } from './shell';
import { SignIn } from './sign-in';

export function RequireSignIn(): ReactNode {
  const key = useCredential();
  return key === null ? <SignIn /> : <WithKey key={key} credential={key} />;
}

function clientFor(credential: string): Launchgate {
  const launchgate = new Launchgate({ url: location.origin, key: credential });
  launchgate.http.use({
    onRequest: async ({ request }) => request.headers.set('authorization', `Bearer ${await bearerFor(credential)}`),
  });
  return launchgate;
}

function WithKey({ credential }: { credential: string }): ReactNode {
  const launchgate = useMemo(() => clientFor(credential), [credential]);
  const { data: me, error } = useQuery({
    queryKey: ['me', credential],
    queryFn: () => answerOf(launchgate.http.GET('/v1/me')),
    // Were it remembered, a returning person's pages would be drawn before the last one's answers are cleared.
    gcTime: 0,
  });
  // What one person has read must not be shown to the next.
  useEffect(() => () => queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'me' }), []);
  const signedIn = useMemo<SignedIn | undefined>(
    () => me && { launchgate, me, can: (role) => me.roles.includes(role) || me.roles.includes('admin') },
    [launchgate, me],
  );

  if (error && (!signedIn || (error instanceof Refused && error.status === 401))) return <SignIn error={error} />;
  if (!signedIn) {
    return (
      <Center h="100dvh">
        <Loader role="status" aria-label="Signing in" />
      </Center>
    );
  }
  return (
    <SignedInContext value={signedIn}>
      <Shell />
    </SignedInContext>
  );
}
