import { useState } from 'react';
import { useSignedIn } from '../api/client';

/**
 * What someone has typed and not sent. It outlives a reload, but not the tab; with a null name, not even a reload.
 * Setting it to undefined forgets it.
 */
export function useDraft<Value>(name: string | null): [Value | undefined, (value: Value | undefined) => void] {
  const { tenant, subject } = useSignedIn().me;
  const key = name && JSON.stringify(['launchgate.draft', tenant, subject, name]);
  const [draft, setDraft] = useState(() => {
    const stored = key && sessionStorage.getItem(key);
    return stored ? (JSON.parse(stored) as Value) : undefined;
  });
  const keep = (value: Value | undefined): void => {
    setDraft(value);
    if (!key) return;
    if (value === undefined) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, JSON.stringify(value));
  };
  return [draft, keep];
}
