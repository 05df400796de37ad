import { Button, Group, Modal, Stack, Text, Textarea } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Launchgate, Plan } from '../../api/client';
import { usePlanAction } from '../../api/use-plan-action';
import { Failure } from '../../components/failure';

export interface DialogProps {
  /** Also on the button that does it. */
  title: string;
  /** What will happen. */
  explanation: ReactNode;
  isDangerous?: boolean;
  isReady?: boolean;
  act: (launchgate: Launchgate, reason: string | undefined) => Promise<Plan>;
  onClose: () => void;
  /** Further fields, given the last refusal. */
  fields?: (error: Error | null) => ReactNode;
}

/** Says what an action does, and takes the reason that goes on the record. */
export function ActionDialog({
  title,
  explanation,
  isDangerous,
  isReady = true,
  act,
  onClose,
  fields,
}: DialogProps): ReactNode {
  const [reason, setReason] = useState('');
  const action = usePlanAction((launchgate) => act(launchgate, reason.trim() || undefined), onClose);
  return (
    <Modal opened onClose={onClose} title={title} size="lg" closeOnClickOutside={false}>
      <form
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          if (isReady && !action.isPending) action.mutate();
        }}
      >
        <Stack>
          <Text component="div" size="sm">
            {explanation}
          </Text>
          {fields?.(action.error)}
          <Textarea
            label="Reason"
            description="Optional. It goes on the record with your name."
            autosize
            minRows={2}
            value={reason}
            onChange={({ target }) => setReason(target.value)}
          />
          {action.error && <Failure error={action.error} />}
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose}>
              Go back
            </Button>
            <Button
              type="submit"
              color={isDangerous ? 'red' : undefined}
              disabled={!isReady}
              loading={action.isPending}
            >
              {title}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
