import { Button, Card, Group, Stack, Text } from '@mantine/core';
import { ArrowLeft, ArrowRight } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import type { BodyOf, Plan, Question } from '../../api/client';
import { usePlanAction } from '../../api/use-plan-action';
import { Failure } from '../../components/failure';
import { QuickReplies } from '../../components/quick-replies';
import { useDraft } from '../../components/use-draft';
import { Visible } from '../../components/visible';
import { counted } from '../../components/wording';
import { AnswerField, buttonsOf, faultOf, typedOf, type Typed } from './answer-field';
import { SOURCES } from './answers';

interface Props {
  plan: Plan;
  question: Question;
  onBack?: () => void;
  onDone: () => void;
}

export function QuestionCard({ plan, question, onBack, onDone }: Props): ReactNode {
  const { question_id, type, required } = question;
  const given = plan.answered_questions.includes(question) ? plan.answers[question_id] : undefined;
  const [draft, setDraft] = useDraft<Typed>(type === 'secret' ? null : `${plan.plan_id}/answers/${question_id}`);
  const value = draft ?? typedOf(question, given ? given.value : question.default);
  const intake = usePlanAction(
    (launchgate, body: BodyOf<'/v1/projects/{plan_id}/intake'>) => launchgate.answer(plan.plan_id, body),
    ({ answers }) => {
      if (Object.hasOwn(answers, question_id)) setDraft(undefined);
      onDone();
    },
  );
  const send = (answer: Typed | null): void =>
    void (intake.isPending || intake.mutate({ answers: { [question_id]: answer } }));
  const acceptDefaults = (): void =>
    intake.mutate({ accept_defaults: true, answers: draft?.length ? { [question_id]: draft } : undefined });

  // A question with no box to type in still takes the focus, so that a keyboard goes on from here.
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (!form.current?.contains(document.activeElement)) form.current?.focus();
  }, []);

  const fault = faultOf(intake.error, question);
  const module = plan.modules.find(({ id }) => id === question.module);
  const hasBox = buttonsOf(question).length === 0 && !['multi_select', 'secret'].includes(type);
  const replies =
    hasBox && (question.options || value !== typedOf(question, question.default))
      ? question.quick_replies.slice(0, 8)
      : [];
  const hasDefaults =
    !given && plan.questions.length > 1 && plan.questions.some((open) => open.default !== null || !open.required);
  return (
    <Card
      component="form"
      ref={form}
      tabIndex={-1}
      aria-label="Question"
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        if (given && draft === undefined) onDone();
        else send(value);
      }}
    >
      <Stack gap="sm">
        <Group justify="space-between" gap="xs" fz="xs" c="dimmed" fw={500}>
          <Visible text={`${module?.title ?? 'About the request'}${required ? '' : ' · optional'}`} />
          <span>{given ? SOURCES[given.source] : counted(plan.questions.length, 'open question')}</span>
        </Group>
        <AnswerField question={question} value={value} onChange={setDraft} onPick={send} error={fault} isAlone />
        {type === 'secret' && (
          <Text size="xs" c="dimmed">
            It is stored encrypted, and never shown again. {given && 'Leave the box alone to keep the present one.'}
          </Text>
        )}
        <QuickReplies
          replies={replies}
          labelOf={(reply) => question.options?.find((option) => String(option.value) === reply)?.label ?? reply}
          onPick={send}
        />
        {intake.error && !fault && <Failure error={intake.error} title="The answer was not taken" />}
        <Group gap="xs" mt="xs">
          {onBack && (
            <Button variant="default" leftSection={<ArrowLeft size={16} />} onClick={onBack}>
              Back
            </Button>
          )}
          <Button type="submit" rightSection={<ArrowRight size={16} />} loading={intake.isPending}>
            Continue
          </Button>
          {!required && (
            <Button variant="subtle" color="gray" onClick={() => send(null)}>
              Skip
            </Button>
          )}
          {hasDefaults && (
            <Button variant="subtle" color="gray" ml="auto" px="xs" onClick={acceptDefaults}>
              Accept all defaults
            </Button>
          )}
        </Group>
      </Stack>
    </Card>
  );
}
