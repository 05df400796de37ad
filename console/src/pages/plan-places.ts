import { Inbox, ListChecks, SquarePen } from 'lucide-react';
import type { Place } from '../shell/place';
import { InboxCount } from './inbox/inbox-count';

export const PLAN_PLACES: Place[] = [
  {
    label: 'Start',
    path: '/',
    icon: SquarePen,
    routes: [{ path: '/', lazy: async () => ({ Component: (await import('./start/start-page')).StartPage }) }],
  },
  {
    label: 'Inbox',
    path: '/inbox',
    icon: Inbox,
    Count: InboxCount,
    routes: [{ path: '/inbox', lazy: async () => ({ Component: (await import('./inbox/inbox-page')).InboxPage }) }],
  },
  {
    label: 'Plans',
    path: '/plans',
    icon: ListChecks,
    routes: [
      { path: '/plans', lazy: async () => ({ Component: (await import('./plans/plans-page')).PlansPage }) },
      { path: '/plans/:id', lazy: async () => ({ Component: (await import('./plan/plan-page')).PlanPage }) },
    ],
  },
];
