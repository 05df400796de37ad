import {
  Button,
  Checkbox,
  Group,
  Input,
  MultiSelect,
  PasswordInput,
  Select,
  Stack,
  Textarea,
  TextInput,
} from '@mantine/core';
import { useId, type ReactNode } from 'react';
import { Refused, type Question } from '../../api/client';
import { Visible } from '../../components/visible';
import { labelOf, sentenceOf } from '../../components/wording';

/** An answer as it is typed. Reading it is the service's work. */
export type Typed = string | string[];

const MOST_BUTTONS = 11;
const INPUT_MODES = { email: 'email', url: 'url', number: 'decimal', rating: 'numeric' } as const;

/** A stored answer or a default, in a form that reads as the same again. */
export function typedOf({ type }: Question, value: unknown): Typed {
  if (type === 'multi_select') return Array.isArray(value) ? value.map(String) : [];
  if (type === 'secret' || value == null) return '';
  if (type === 'boolean') return value ? 'yes' : 'no';
  if (!Array.isArray(value)) return typeof value === 'string' ? value : JSON.stringify(value);
  const wouldSplit = value.some((item) => (value.length === 1 ? /[\n\r,"[]/ : /[\n\r]|,$/).test(String(item)));
  return wouldSplit ? JSON.stringify(value) : value.join('\n');
}

export function faultOf(error: Error | null, { question_id }: Question): string | undefined {
  const fault = error instanceof Refused ? error.errors.find(({ field }) => field === question_id) : undefined;
  return fault && sentenceOf(fault.message);
}

/** The answers that are offered as buttons, in place of a box. */
export function buttonsOf({ type, options, quick_replies }: Question): { value: string; label: string }[] {
  const choices =
    options?.map(({ value, label }) => ({ value: String(value), label })) ??
    quick_replies.map((value) => ({ value, label: labelOf(value) }));
  return ['select', 'boolean', 'rating'].includes(type) && choices.length <= MOST_BUTTONS ? choices : [];
}

interface Props {
  question: Question;
  value: Typed;
  onChange: (value: Typed) => void;
  /** Where one press on a choice is the whole answer. */
  onPick?: (value: string) => void;
  error?: string;
  /** It is the one question in view. */
  isAlone?: boolean;
}

export function AnswerField({
  question,
  value,
  onChange,
  onPick = onChange,
  error,
  isAlone = false,
}: Props): ReactNode {
  const { type, prompt, help, required, options = [] } = question;
  const id = useId();
  const framing = {
    label: <Visible text={prompt} />,
    labelProps: isAlone ? { fz: 'lg', fw: 600, mb: help ? 0 : 'sm' } : undefined,
    description: help && <Visible text={help} />,
    descriptionProps: isAlone ? { mb: 'sm', lh: 1.45 } : undefined,
    size: isAlone ? 'md' : 'sm',
    error,
    errorProps: { role: 'alert' },
  };
  const box = {
    ...framing,
    autoFocus: isAlone,
    'aria-required': required,
    value: String(value),
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  const data = options.map((option) => ({ value: String(option.value), label: option.label }));
  const buttons = buttonsOf(question);

  if (buttons.length > 0) {
    return (
      <Input.Wrapper {...framing} id={id} labelElement="div">
        <Group role="group" aria-labelledby={`${id}-label`} gap="xs" my={6}>
          {buttons.map((choice) => (
            <Button
              key={choice.value}
              variant={choice.value === value ? 'light' : 'default'}
              bd={choice.value === value ? '1px solid var(--mantine-primary-color-filled)' : undefined}
              fw={500}
              maw="100%"
              aria-pressed={choice.value === value}
              onClick={() => onPick(choice.value)}
            >
              <Visible text={choice.label} />
            </Button>
          ))}
        </Group>
      </Input.Wrapper>
    );
  }
  switch (type) {
    case 'select':
      return (
        <Select
          {...box}
          searchable
          limit={100}
          data={data}
          value={String(value) || null}
          onChange={(chosen) => onChange(chosen ?? '')}
        />
      );
    case 'multi_select':
      return data.length > MOST_BUTTONS ? (
        <MultiSelect {...box} searchable limit={100} data={data} value={[value].flat()} onChange={onChange} />
      ) : (
        <Checkbox.Group {...framing} value={[value].flat()} onChange={onChange}>
          <Stack gap="xs" my="xs">
            {data.map((option) => (
              <Checkbox key={option.value} size="sm" value={option.value} label={<Visible text={option.label} />} />
            ))}
          </Stack>
        </Checkbox.Group>
      );
    case 'secret':
      return <PasswordInput {...box} autoComplete="new-password" />;
    case 'long_text':
      return <Textarea {...box} autosize minRows={4} maxRows={16} />;
    case 'list':
      return (
        <Textarea {...box} autosize minRows={3} maxRows={16} placeholder="One on each line, or separated by commas" />
      );
    case 'date':
      return <TextInput {...box} type="date" />;
    default:
      return <TextInput {...box} autoComplete="off" inputMode={INPUT_MODES[type as keyof typeof INPUT_MODES]} />;
  }
}
