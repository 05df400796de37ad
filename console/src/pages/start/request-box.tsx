import { Button, Card, Group, Stack, Text, Textarea } from '@mantine/core';
import { randomId } from '@mantine/hooks';
import { ArrowRight, X } from 'lucide-react';
import { useState, type ReactNode, type Ref } from 'react';
import { useNavigate } from 'react-router';
import type { Schemas } from '../../api/client';
import { usePlanAction } from '../../api/use-plan-action';
import { Failure } from '../../components/failure';
import { useDraft } from '../../components/use-draft';
import classes from './start.module.css';

interface Props {
  capsule: Schemas['Capsule'] | undefined;
  example: string | undefined;
  onClear: () => void;
  ref: Ref<HTMLTextAreaElement>;
}

export function RequestBox({ capsule, example, onClear, ref }: Props): ReactNode {
  const navigate = useNavigate();
  const [text = '', setText] = useDraft<string>('request');
  // Sending the same request again after a lost answer gives the same plan.
  const [attempt, setAttempt] = useState(randomId);
  const prompt = text.trim() || capsule?.title;
  const analyze = usePlanAction(
    (launchgate, words: string) =>
      launchgate.analyze(
        { prompt: words, capsule: capsule?.id },
        { idempotencyKey: `${attempt}-${capsule?.id ?? ''}` },
      ),
    ({ plan_id }) => {
      setText(undefined);
      onClear();
      void navigate(`/plans/${plan_id}`);
    },
  );
  const send = (event: { preventDefault: () => void }): void => {
    event.preventDefault();
    if (prompt && !analyze.isPending) analyze.mutate(prompt);
  };
  return (
    <Stack gap="sm">
      <Card component="form" onSubmit={send} padding="md" className={classes.box}>
        <Textarea
          ref={ref}
          aria-label="Your request"
          variant="unstyled"
          size="md"
          autosize
          minRows={3}
          maxRows={12}
          placeholder={example ?? 'Say what you want, in a sentence'}
          value={text}
          onChange={({ target }) => {
            setText(target.value);
            setAttempt(randomId());
          }}
          onKeyDown={(event) =>
            event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing && send(event)
          }
        />
        <Group justify="space-between" gap="xs">
          {capsule ? (
            <Button
              variant="light"
              size="compact-sm"
              rightSection={<X size={14} />}
              onClick={onClear}
              aria-label={`Do not use ${capsule.title}`}
            >
              {capsule.title}
            </Button>
          ) : (
            <Text size="xs" c="dimmed">
              Or pick from the catalog.
            </Text>
          )}
          <Button type="submit" rightSection={<ArrowRight size={16} />} disabled={!prompt} loading={analyze.isPending}>
            Make a plan
          </Button>
        </Group>
      </Card>
      {analyze.error && <Failure error={analyze.error} title="No plan was made" />}
    </Stack>
  );
}
