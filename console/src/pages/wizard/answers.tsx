import { ActionIcon, Box, Group, Text } from '@mantine/core';
import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Plan, Question, Schemas } from '../../api/client';
import { isMap, JsonView } from '../../components/json-view';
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
                  <Group flex={1} miw={0} gap="0 1rem" align="baseline">
                    <Text size="sm" c="dimmed" flex="1 1 13rem">
                      <Visible text={question?.prompt ?? labelOf(id)} />
                    </Text>
                    <Box flex="1 1 13rem" miw={0}>
                      <InWords value={value} question={question} />
                    </Box>
                  </Group>
                  <Text
                    size="xs"
                    w="6.25rem"
                    flex="none"
                    ta="end"
                    c={['user', 'default'].includes(source) ? 'dimmed' : 'brand'}
                  >
                    {question ? SOURCES[source] : 'Generated'}
                  </Text>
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

const LONGEST_IN_WORDS = 200;

function InWords({ value, question }: { value: unknown; question?: Question }): ReactNode {
  if (value === null) return <i>Skipped</i>;
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  const parts: unknown[] = [value].flat();
  const items = parts.map((part) => question?.options?.find((option) => option.value === part)?.label ?? String(part));
  const text = items.join(', ');
  const wouldBlur = items.length > 1 && items.some((item) => item.includes(','));
  if (isMap(value) || text === '' || text.length > LONGEST_IN_WORDS || wouldBlur) return <JsonView value={value} />;
  return <Visible text={text} multiline />;
}
