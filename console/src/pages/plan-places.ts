import { Inbox } from 'lucide-react';
import type { Place } from '../shell/place';
import { InboxCount } from './inbox/inbox-count';

export const PLAN_PLACES: Place[] = [
  {
    label: 'Inbox',
    path: '/inbox',
    icon: Inbox,
    Count: InboxCount,
    routes: [{ path: '/inbox', lazy: async () => ({ Component: (await import('./inbox/inbox-page')).InboxPage }) }],
  },
];
