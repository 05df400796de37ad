import { ActionIcon, Box, Drawer } from '@mantine/core';
import { useDisclosure, useMediaQuery } from '@mantine/hooks';
import { History } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { NavigationType, useNavigationType, useParams } from 'react-router';
import classes from './chat.module.css';
import { Conversation } from './conversation';
import { SessionList } from './session-list';

/** Changes with the chat, but not when a new one gets its id: what is being typed there must stay. */
function useChatKey(id: string | undefined): number {
  const [shown, setShown] = useState({ id, key: 0 });
  const isNamed = useNavigationType() === NavigationType.Replace && shown.id === undefined;
  if (shown.id === id) return shown.key;
  const key = isNamed ? shown.key : shown.key + 1;
  setShown({ id, key });
  return key;
}

export function ChatPage(): ReactNode {
  const { sessionId } = useParams();
  const chatKey = useChatKey(sessionId);
  const [isOpen, { open, close }] = useDisclosure();
  const isWide = useMediaQuery('(min-width: 70em)', undefined, { getInitialValueInEffect: false });
  const opener = !isWide && (
    <ActionIcon variant="default" size="lg" aria-label="History" title="History" onClick={open}>
      <History size={16} />
    </ActionIcon>
  );
  return (
    <div className={classes.chat}>
      {isWide ? (
        <Box component="nav" aria-label="History" className={classes.history}>
          <SessionList current={sessionId} />
        </Box>
      ) : (
        <Drawer opened={isOpen} onClose={close} title="History" size="xs">
          <SessionList current={sessionId} onChoose={close} />
        </Drawer>
      )}
      <Conversation key={chatKey} id={sessionId} actions={opener} />
    </div>
  );
}
