import { Checkbox } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Plan } from '../../api/client';
import { useDraft } from '../../components/use-draft';
import { ActionDialog } from '../plan/action-dialog';
import { AnswerField, faultOf, typedOf, type Typed } from './answer-field';

type Changed = Record<string, Typed>;

/** Sends only the answers that were touched. */
export function AmendDialog({ plan, onClose }: { plan: Plan; onClose: () => void }): ReactNode {
  const { plan_id, revision, capsule, answers, answered_questions, run } = plan;
  const [plain, setPlain] = useDraft<Changed>(`${plan_id}/amend/${revision}`);
  const [secrets, setSecrets] = useState<Changed>();
  const [upgrade, setUpgrade] = useState(false);
  const changed = new Map(Object.entries({ ...plain, ...secrets }));
  const fields = (error: Error | null): ReactNode => (
    <>
      {answered_questions.map((question) => {
        const id = question.question_id;
        return (
          <AnswerField
            key={id}
            question={
              question.type === 'secret' ? { ...question, help: 'Leave it alone to keep the present one.' } : question
            }
            value={changed.get(id) ?? typedOf(question, answers[id]?.value)}
            onChange={(value) =>
              question.type === 'secret' ? setSecrets({ ...secrets, [id]: value }) : setPlain({ ...plain, [id]: value })
            }
            error={faultOf(error, question)}
          />
        );
      })}
      {capsule !== 'inline' && (
        <Checkbox
          label="Use today's version of the capsule"
          checked={upgrade}
          onChange={({ target }) => setUpgrade(target.checked)}
        />
      )}
    </>
  );
  return (
    <ActionDialog
      title="Plan the amendment"
      explanation={`Only the difference runs, once it is approved. With no change, that is the steps which have not completed.${run?.state === 'finished' ? '' : ' The paused run ends now, as failed.'}`}
      fields={fields}
      act={async (launchgate, reason) => {
        const amended = await launchgate.amend(plan_id, {
          answers: Object.fromEntries(changed),
          upgrade,
          reason,
          revision,
        });
        setPlain(undefined);
        return amended;
      }}
      onClose={onClose}
    />
  );
}
