import { Button, Card, Center, Code, Divider, PasswordInput, Stack, Text, Title } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode, type SubmitEvent } from 'react';
import { useLocation } from 'react-router';
import { answerOf, Launchgate } from '../api/client';
import { setCredential } from '../api/credential';
import type { Issuer } from '../api/oidc';
import { queryClient } from '../api/query-client';
import { Failure } from '../components/failure';
import logo from './logo.svg';

export function SignIn({ error }: { error?: Error }): ReactNode {
  const [key, setKey] = useState('');
  const { data: { items: issuers = [] } = {} } = useQuery({
    // Under 'me', it outlasts the clearing of what the last person has read.
    queryKey: ['me', 'issuers'],
    queryFn: () => answerOf(new Launchgate({ url: location.origin, key: '' }).http.GET('/sign-in/issuers')),
  });
  const leave = useMutation({ mutationFn: async (issuer: Issuer) => (await import('../api/oidc')).goToIssuer(issuer) });
  const { signInFault } = (useLocation().state ?? {}) as { signInFault?: string };
  const fault = signInFault && key === '' ? new Error(signInFault) : error;
  const isKey = /^[\x20-\x7e]*$/.test(key.trim());
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    if (!isKey) return;
    setCredential(key);
    void queryClient.invalidateQueries({ queryKey: ['me'] });
  };
  return (
    <Center component="main" mih="100dvh" p="md">
      <Card component="form" onSubmit={submit} w="100%" maw={420} padding="xl">
        <Stack>
          <img src={logo} alt="" width={40} height={40} />
          <Title order={1}>Sign in to Launchgate</Title>
          {fault && <Failure error={fault} title="You are not signed in" />}
          {leave.error && <Failure error={leave.error} title={`${leave.variables.label} cannot be reached`} />}
          {issuers.map((issuer) => (
            <Button key={issuer.issuer} loading={leave.isPending} onClick={() => leave.mutate(issuer)}>
              Continue with {issuer.label}
            </Button>
          ))}
          {issuers.length > 0 && <Divider label="or" />}
          <PasswordInput
            label="Key"
            required
            withAsterisk={false}
            autoComplete="current-password"
            value={key}
            onChange={({ target }) => setKey(target.value)}
            error={!isKey && 'A key has only plain letters, digits and signs. Copy it again.'}
          />
          <Button type="submit" variant={issuers.length > 0 ? 'default' : 'filled'}>
            Sign in
          </Button>
          <Text size="sm" c="dimmed">
            On your own machine, <Code>npm start</Code> prints a link that signs you in.
          </Text>
        </Stack>
      </Card>
    </Center>
  );
}
