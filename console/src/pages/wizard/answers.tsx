import { ActionIcon, Badge, Box, Text } from '@mantine/core';
import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Plan, Question, Schemas } from '../../api/client';
import { JsonView } from '../../components/json-view';
import { Paged } from '../../components/paged';
import { ROW, Rows } from '../../components/rows';
import { Section } from '../../components/section';
import { Visible } from '../../components/visible';
import { labelOf } from '../../components/wording';

export const SOURCES: Record<Schemas['Answer']['source'], string> = {
  user: 'Answered',
  prompt: 'From the request',
  session: 'From this chat',
  tenant: 'Set by the team',
  memory: 'From an earlier plan',
  default: 'Default',
};

/** Each answer, with where it came from. */
export function Answers({ plan, onEdit }: { plan: Plan; onEdit?: (question: Question) => void }): ReactNode {
  const answers = Object.entries(plan.answers);
  if (answers.length === 0) return null;
  return (
    <Section title="Answers">
      <Rows>
        <Paged items={answers}>
          {(shown) =>
            shown.map(([id, { value, source }]) => {
              const question = plan.answered_questions.find(({ question_id }) => question_id === id);
              return (
                <div key={id} className={ROW}>
                  <Box flex={1} miw={0}>
                    <Text size="xs" c="dimmed" mb={2}>
                      <Visible text={question?.prompt ?? labelOf(id)} />
                    </Text>
                    <JsonView value={value ?? '(skipped)'} />
                  </Box>
                  <Badge color={['user', 'default'].includes(source) ? 'gray' : 'brand'} flex="none">
                    {question ? SOURCES[source] : 'Generated'}
                  </Badge>
                  {onEdit && (
                    <Box w={28} flex="none">
                      {question && (
                        <ActionIcon
                          variant="subtle"
                          color="gray"
                          aria-label={`Change: ${question.prompt}`}
                          onClick={() => onEdit(question)}
                        >
                          <Pencil size={14} />
                        </ActionIcon>
                      )}
                    </Box>
                  )}
                </div>
              );
            })
          }
        </Paged>
      </Rows>
    </Section>
  );
}
