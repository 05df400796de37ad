import { ActionIcon, Box, Drawer } from '@mantine/core';
import { useDisclosure, useMediaQuery } from '@mantine/hooks';
import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import classes from './chat.module.css';
import { Conversation } from './conversation';
import { SessionList } from './session-list';

export function ChatPage(): ReactNode {
  const { sessionId } = useParams();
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
      <Conversation key={sessionId} id={sessionId} actions={opener} />
    </div>
  );
}
