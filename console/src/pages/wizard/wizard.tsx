import { Button, Card, Group, Text } from '@mantine/core';
import { ArrowRight, Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Plan, Question } from '../../api/client';
import { Columns } from '../../components/columns';
import { Empty } from '../../components/empty';
import { useAddress } from '../../components/use-address';
import { Visible } from '../../components/visible';
import { counted } from '../../components/wording';
import { Notices } from '../plan/notices';
import { Answers } from './answers';
import { ManualMode } from './manual-mode';
import { Problems } from './problems';
import { QuestionCard } from './question-card';

/** One question at a time. Each answer is stored as it is given, and the address names one that is being changed. */
export function Wizard({ plan, onEdited }: { plan: Plan; onEdited: () => void }): ReactNode {
  const { answered_questions: answered, questions, status, requester } = plan;
  const [address, setAddress] = useAddress('question', 'edit');
  const mayEdit = plan.allowed.actions.includes('intake');
  const changed = answered.find(({ question_id }) => question_id === address.question);
  const question = changed ?? questions[0];
  const previous = changed ? answered[answered.indexOf(changed) - 1] : answered.at(-1);
  const goTo = (next?: Question): void => setAddress({ question: next?.question_id });
  return (
    <Columns side={<ManualMode plan={plan} onEdited={onEdited} />}>
      <Problems plan={plan} onEdited={onEdited} />
      {mayEdit && question && (
        <QuestionCard
          key={question.question_id}
          plan={plan}
          question={question}
          onBack={previous && (() => goTo(previous))}
          onDone={() => {
            onEdited();
            goTo(undefined);
          }}
        />
      )}
      {!mayEdit && question && (
        <Empty icon={Hourglass} title="This plan is not ready for review">
          <Visible text={requester} /> has {counted(questions.length, 'question')} still to answer.
        </Empty>
      )}
      {status === 'review' && !question && (
        <Card>
          <Group justify="space-between">
            <Text size="sm" flex="1 1 16rem">
              Change an answer, a module or a tool. Each change is a new revision, and voids the approvals given.
            </Text>
            <Button rightSection={<ArrowRight size={16} />} onClick={() => setAddress({ edit: null })}>
              Review the plan
            </Button>
          </Group>
        </Card>
      )}
      <Notices color="yellow" title="Warnings" lines={plan.warnings.map(({ message }) => message)} />
      <Answers plan={plan} onEdit={mayEdit ? goTo : undefined} />
    </Columns>
  );
}
