import { useSearchParams } from 'react-router';

type Change<Name extends string> = (values: Partial<Record<Name, string | null>>, how?: { replace: boolean }) => void;

/** State that is kept in the address, so that it survives a reload and can be sent to someone. */
export function useAddress<Name extends string>(...names: Name[]): [Partial<Record<Name, string>>, Change<Name>] {
  const [params, setParams] = useSearchParams();
  const values = Object.fromEntries(names.map((name) => [name, params.get(name) || undefined]));
  const change: Change<Name> = (changed, how) => {
    // Read afresh: a change may be made long after the render that offered it.
    const next = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries<string | null | undefined>(changed)) {
      if (value) next.set(name, value);
      else next.delete(name);
    }
    if (String(next) !== location.search.slice(1)) setParams(next, { preventScrollReset: true, ...how });
  };
  return [values as Partial<Record<Name, string>>, change];
}
