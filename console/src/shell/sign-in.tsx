import { Button, Card, Center, Code, PasswordInput, Stack, Text, Title } from '@mantine/core';
import { useState, type ReactNode, type SubmitEvent } from 'react';
import { setCredential } from '../api/credential';
import { queryClient } from '../api/query-client';
import { Failure } from '../components/failure';
import logo from './logo.svg';

export function SignIn({ error }: { error?: Error }): ReactNode {
  const [key, setKey] = useState('');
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
          {error && <Failure error={error} title="You are not signed in" />}
          <PasswordInput
            label="Key"
            required
            withAsterisk={false}
            autoComplete="current-password"
            value={key}
            onChange={({ target }) => setKey(target.value)}
            error={!isKey && 'A key has only plain letters, digits and signs. Copy it again.'}
          />
          <Button type="submit">Sign in</Button>
          <Text size="sm" c="dimmed">
            On your own machine, <Code>npm start</Code> prints a link that signs you in.
          </Text>
        </Stack>
      </Card>
    </Center>
  );
}
