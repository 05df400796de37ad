import { Alert, Checkbox, Textarea } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Plan, Step } from '../../api/client';
import { Visible } from '../../components/visible';
import { ActionDialog } from '../plan/action-dialog';
import type { Call } from '../review/effects';
import { AnswerField, typedOf, type Typed } from '../wizard/answer-field';
import { outputOf, questionsOf } from './input-form';

type Resolution = Plan['allowed']['resolutions'][string][number];

/** After these errors, the tool has done its work. */
const TOOL_RAN = ['invalid_result', 'result_too_large', 'input_refused'];

const EXPLANATIONS: Record<Resolution, string> = {
  retry: 'The tool is called again, with the same arguments.',
  skip: 'No call is made. Later steps run, and read null for its result.',
  mark_done:
    'No call is made. What you give here stands as the result, so include every field that later steps and its undo read.',
  continue: 'The run goes on, and your answer goes on the record.',
  fail: 'The step fails, and the run ends. What has been done stays in place.',
};

export function labelOfResolution(action: Resolution, { status, question }: Step): string {
  return {
    retry: status === 'unknown' ? 'Call again' : 'Try again',
    skip: 'Skip the step',
    mark_done: 'Mark as done',
    continue: question?.kind === 'input' ? 'Answer' : 'Confirm',
    fail: status === 'waiting' ? 'Refuse' : 'Fail the run',
  }[action];
}

function parsed(text: string): { output?: unknown; fault?: string } {
  try {
    return { output: JSON.parse(text.trim() || '{}') };
  } catch (error) {
    return { fault: `This is not JSON yet: ${(error as Error).message}` };
  }
}

interface Props {
  planId: string;
  step: Step;
  call: Call | null | undefined;
  action: Resolution;
  onClose: () => void;
}

export function ResolveDialog({ planId, step, call, action, onClose }: Props): ReactNode {
  const { id, tool, status, attempts, result } = step;
  const question = status === 'waiting' ? step.question : null;
  const [text, setText] = useState('');
  const [typed, setTyped] = useState(new Map<string, Typed>());
  const [hasChecked, setChecked] = useState(false);

  const hasRun = TOOL_RAN.includes(result?.error?.code ?? '') && call?.effect !== 'read';
  const mayRepeat = action === 'retry' && (status === 'unknown' || hasRun);
  const asked = action === 'continue' && question?.schema ? questionsOf(question.schema) : undefined;
  const form = asked?.map((each) => [each, typed.get(each.question_id) ?? typedOf(each, each.default)] as const);
  const { output, fault } =
    action === 'mark_done' ? parsed(text) : { output: form && outputOf(form), fault: undefined };
  const rollsBack = action === 'fail' && call?.on_failure === 'undo';

  const fields = (): ReactNode => (
    <>
      {action === 'continue' && question && (
        <b>
          <Visible text={question.prompt} multiline />
        </b>
      )}
      {form?.map(([each, value]) => (
        <AnswerField
          key={each.question_id}
          question={each}
          value={value}
          onChange={(next) => setTyped(new Map(typed).set(each.question_id, next))}
        />
      ))}
      {action === 'mark_done' && (
        <Textarea
          label="Result, as JSON"
          placeholder={'{"id": "T-17"}'}
          autosize
          minRows={3}
          spellCheck={false}
          styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
          value={text}
          onChange={({ target }) => setText(target.value)}
          error={fault}
        />
      )}
      {mayRepeat && (
        <>
          <Alert color="red" icon={<TriangleAlert size={18} />} title="This can do it twice">
            The last call to <Visible text={tool} /> {hasRun ? 'was carried out' : 'may have taken effect'}. A second
            one can repeat what it did, and Launchgate cannot tell.
          </Alert>
          <Checkbox
            label="I have checked, and a second call does no harm"
            checked={hasChecked}
            onChange={({ target }) => setChecked(target.checked)}
          />
        </>
      )}
    </>
  );
  return (
    <ActionDialog
      title={labelOfResolution(action, step)}
      explanation={
        rollsBack
          ? 'The step fails, and what this run made is taken back, with no further approval.'
          : EXPLANATIONS[action]
      }
      fields={fields}
      isDangerous={mayRepeat || action === 'fail'}
      isReady={!fault && (hasChecked || !mayRepeat)}
      act={(launchgate, reason) =>
        launchgate.resolve(planId, id, { action, output, reason, attempts, question_hash: question?.hash })
      }
      onClose={onClose}
    />
  );
}
