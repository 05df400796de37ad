import { createBrowserRouter } from 'react-router';
import { takeTokenFromLink } from '../api/credential';
import { BrokenPage, MissingPage } from './page-faults';
import { RequireSignIn } from './require-sign-in';
import { PLACES } from './places';

void takeTokenFromLink();
addEventListener('hashchange', () => void takeTokenFromLink());

export const router = createBrowserRouter([
  { path: '/sign-in', lazy: () => import('./sign-in-return'), HydrateFallback: () => null, ErrorBoundary: BrokenPage },
  {
    element: <RequireSignIn />,
    HydrateFallback: () => null,
    ErrorBoundary: BrokenPage,
    children: [
      {
        ErrorBoundary: BrokenPage,
        children: [...PLACES.flatMap(({ routes }) => routes), { path: '*', Component: MissingPage }],
      },
    ],
  },
]);
