import { useSyncExternalStore } from 'react';

const STORED_AS = 'launchgate.key';
const listeners = new Set<() => void>();

/** Kept across tabs, so that a link to a plan opens signed in. Null signs out. */
export function setCredential(key: string | null): void {
  if (key === null) localStorage.removeItem(STORED_AS);
  else localStorage.setItem(STORED_AS, key.trim());
  for (const listener of listeners) listener();
}

/** Takes the key from a sign-in link, and out of the address bar and the history. */
export function takeKeyFromLink(): void {
  const key = new URLSearchParams(location.hash.slice(1)).get('key');
  if (!key) return;
  history.replaceState(history.state, '', location.pathname + location.search);
  setCredential(key);
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  addEventListener('storage', listener);
  return () => {
    listeners.delete(listener);
    removeEventListener('storage', listener);
  };
}

export function useCredential(): string | null {
  return useSyncExternalStore(subscribe, () => localStorage.getItem(STORED_AS));
}
