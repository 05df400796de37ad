import { ActionIcon, Group, Loader, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { useNavigate, useSearchParams } from 'react-router';
import { answerOf, useSignedIn } from '../../api/client';
import { queryClient } from '../../api/query-client';
import { usePlan } from '../../api/use-plan';
import { Failure } from '../../components/failure';
import { Loaded } from '../../components/loaded';
import { saveFile } from '../../components/save-file';
import { Visible } from '../../components/visible';
import classes from './chat.module.css';
import { Composer } from './composer';
import { Exchange, Said } from './exchange';
import { useFollowEnd } from './use-follow-end';
import { isUnderWay, useSay, useSession } from './use-session';
import { Welcome } from './welcome';

/** With no `id`, the first message starts a session. */
export function Conversation({ id, actions }: { id?: string; actions: ReactNode }): ReactNode {
  const { launchgate, me, can } = useSignedIn();
  const navigate = useNavigate();
  const [address] = useSearchParams();
  const session = useSession(id);
  const say = useSay(id);
  const plain = useState(id ? '' : (address.get('say') ?? ''));
  const secret = useState('');
  const [sent, setSent] = useState({ shown: '', after: 0 });
  const transcript = useMutation({
    mutationFn: async (session_id: string) => {
      const options = { params: { path: { session_id } }, headers: { accept: 'text/markdown' } };
      const text = await answerOf(launchgate.http.GET('/v1/sessions/{session_id}', { ...options, parseAs: 'text' }));
      saveFile(`chat-${session_id.slice(0, 8)}.md`, text);
    },
  });

  const { messages = [], owner, title: named } = session.data ?? {};
  const title = named ?? (id ? 'Chat' : 'New chat');
  const last = messages.at(-1);
  const mayWrite = can('requester') && (id === undefined || owner === me.subject);
  const isSecret = last?.status === 'intake' && last.question?.type === 'secret';
  // What was typed as a secret is never shown in the open box.
  const [draft, setDraft] = isSecret ? secret : plain;
  const { ref: column, follow } = useFollowEnd(id !== undefined);
  useDocumentTitle(`${title} · Launchgate`);

  const send = (text: string, isTyped: boolean): void => {
    if (say.isPending) return;
    setSent({ shown: isSecret && isTyped ? '[secret]' : text, after: messages.length });
    if (isTyped) setDraft('');
    follow();
    say.mutate(text, {
      onSuccess: (sessionId) => void (id ?? navigate(`/chat/${sessionId}`, { replace: true })),
      onError: () => isTyped && setDraft((since) => [text, since].join('\n').trim()),
    });
  };

  return (
    <div className={classes.conversation} ref={column}>
      <Group className={classes.head} wrap="nowrap" gap="xs" mih={59}>
        <Title order={1} size="h2" flex={1} lineClamp={1}>
          <Visible text={title} />
        </Title>
        {id && last && (
          <ActionIcon
            variant="default"
            size="lg"
            aria-label="Download the transcript"
            title="Download the transcript"
            loading={transcript.isPending}
            onClick={() => transcript.mutate(id)}
          >
            <Download size={16} />
          </ActionIcon>
        )}
        {actions}
      </Group>
      <Stack className={classes.messages} flex={1} py="lg" gap="lg">
        {!id && !say.isPending && !say.isSuccess && <Welcome onChoose={setDraft} />}
        {id && (
          <Loaded query={session}>
            {() => (
              <Stack role="log" aria-label="Messages" gap="lg">
                {messages.map((message, at) => (
                  <Exchange
                    key={message.seq}
                    message={message}
                    endsPlan={messages[at + 1]?.plan_id !== message.plan_id}
                    isLast={message === last}
                  />
                ))}
              </Stack>
            )}
          </Loaded>
        )}
        {say.isPending && messages.length === sent.after && (
          <>
            <Said text={sent.shown} />
            <Loader type="dots" size="sm" color="gray" role="status" aria-label="Waiting for the reply" />
          </>
        )}
      </Stack>
      <Stack className={classes.foot} gap="xs">
        {transcript.error && <Failure error={transcript.error} title="The transcript cannot be read" />}
        {say.error && <Failure error={say.error} title="Your message got no reply" />}
        {mayWrite && (
          <Composer
            text={draft}
            onChange={setDraft}
            onSend={send}
            quickReplies={last?.quick_replies ?? []}
            isSecret={isSecret}
            isBusy={say.isPending}
          />
        )}
        {!mayWrite && owner && (
          <Text size="sm" c="dimmed" ta="center">
            {owner === me.subject ? (
              'Writing takes the requester role.'
            ) : (
              <Visible text={`Only ${owner} can write here.`} />
            )}
          </Text>
        )}
      </Stack>
      {id && last && isUnderWay(last) && !say.isPending && <FollowPlan sessionId={id} planId={last.plan_id} />}
    </div>
  );
}

/** Reads the session again whenever this plan changes, and what the plan has made once it ends. */
function FollowPlan({ sessionId, planId }: { sessionId: string; planId: string }): null {
  const { event_seq, status } = usePlan(planId).data ?? {};
  useEffect(() => {
    if (event_seq) void queryClient.invalidateQueries({ queryKey: ['session', sessionId] });
  }, [sessionId, event_seq]);
  useEffect(() => {
    if (status === 'completed') void queryClient.invalidateQueries({ queryKey: ['resource'] });
  }, [status]);
  return null;
}
