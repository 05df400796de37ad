import { CalendarClock, FolderGit2, MessagesSquare, Plug, ScrollText } from 'lucide-react';
import type { Place } from '../shell/place';

export const PLATFORM_PLACES: Place[] = [
  {
    label: 'Chat',
    path: '/chat',
    icon: MessagesSquare,
    routes: [
      { path: '/chat/:sessionId?', lazy: async () => ({ Component: (await import('./chat/chat-page')).ChatPage }) },
    ],
  },
  {
    label: 'Repositories',
    path: '/repositories',
    icon: FolderGit2,
    routes: [
      {
        path: '/repositories',
        lazy: async () => ({ Component: (await import('./repositories/repositories-page')).RepositoriesPage }),
      },
      {
        path: '/repositories/:id',
        lazy: async () => ({ Component: (await import('./repositories/repository-page')).RepositoryPage }),
      },
    ],
  },
  {
    label: 'Schedules',
    path: '/schedules',
    icon: CalendarClock,
    routes: [
      {
        path: '/schedules',
        lazy: async () => ({ Component: (await import('./schedules/schedules-page')).SchedulesPage }),
      },
      {
        path: '/schedules/:id',
        lazy: async () => ({ Component: (await import('./schedules/schedule-page')).SchedulePage }),
      },
    ],
  },
  {
    label: 'Tools',
    path: '/tools',
    icon: Plug,
    routes: [
      { path: '/tools', lazy: async () => ({ Component: (await import('./tools/servers-page')).ServersPage }) },
      { path: '/tools/:name', lazy: async () => ({ Component: (await import('./tools/server-page')).ServerPage }) },
    ],
  },
  {
    label: 'Audit',
    path: '/audit',
    icon: ScrollText,
    role: 'auditor',
    routes: [{ path: '/audit', lazy: async () => ({ Component: (await import('./audit/audit-page')).AuditPage }) }],
  },
];
