import { createContext, useContext } from 'react';
import type { Launchgate, Schemas } from '../../../src/client/index.js';

export * from '../../../src/client/index.js';

export type Me = Schemas['Me'];

export interface SignedIn {
  launchgate: Launchgate;
  me: Me;
  /** Only decides what is offered: the service decides what is allowed. */
  can: (role: Me['roles'][number]) => boolean;
}

export const SignedInContext = createContext<SignedIn | undefined>(undefined);

export function useSignedIn(): SignedIn {
  const signedIn = useContext(SignedInContext);
  if (!signedIn) throw new Error('This page stands outside the shell, where nobody is signed in.');
  return signedIn;
}
