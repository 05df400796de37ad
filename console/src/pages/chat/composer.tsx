import { ActionIcon, Group, PasswordInput, Textarea } from '@mantine/core';
import { ArrowUp, KeyRound } from 'lucide-react';
import { useEffect, useRef, type ChangeEvent, type KeyboardEvent, type ReactNode, type SyntheticEvent } from 'react';
import { QuickReplies } from '../../components/quick-replies';

interface Props {
  text: string;
  onChange: (text: string) => void;
  onSend: (text: string, isTyped: boolean) => void;
  quickReplies: string[];
  isSecret: boolean;
  isBusy: boolean;
}

/** On a touch screen, the focus would raise a keyboard over the reply, and Enter is the only way to a new line. */
const hasKeyboard = (): boolean => !matchMedia('(pointer: coarse)').matches;

export function Composer({ text, onChange, onSend, quickReplies, isSecret, isBusy }: Props): ReactNode {
  const box = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const isEmpty = text.trim() === '';
  useEffect(() => {
    if (hasKeyboard()) box.current?.focus({ preventScroll: true });
  }, [isSecret, isBusy, isEmpty]);

  const submit = (event: SyntheticEvent): void => {
    event.preventDefault();
    if (!isEmpty) onSend(text, true);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing && hasKeyboard()) submit(event);
  };
  const shared = {
    ref: box,
    flex: 1,
    size: 'md',
    value: text,
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => onChange(target.value),
  } as const;
  return (
    <>
      {!isBusy && <QuickReplies replies={quickReplies} onPick={(reply) => onSend(reply, false)} />}
      <Group component="form" onSubmit={submit} gap="xs" align="flex-end" wrap="nowrap">
        {isSecret ? (
          <PasswordInput
            {...shared}
            aria-label="Secret answer"
            placeholder="Kept out of the chat"
            autoComplete="off"
            leftSection={<KeyRound size={16} />}
          />
        ) : (
          <Textarea {...shared} aria-label="Message" placeholder="Message" autosize maxRows={8} onKeyDown={onKeyDown} />
        )}
        <ActionIcon type="submit" size={42} aria-label="Send" disabled={isEmpty || isBusy}>
          <ArrowUp size={18} />
        </ActionIcon>
      </Group>
    </>
  );
}
