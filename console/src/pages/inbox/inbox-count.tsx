import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { useInbox } from '../../api/use-inbox';

export function InboxCount(): ReactNode {
  const { data = [], hasNextPage } = useInbox();
  return data.length > 0 && <Badge variant="filled" radius="xl">{`${data.length}${hasNextPage ? '+' : ''}`}</Badge>;
}
