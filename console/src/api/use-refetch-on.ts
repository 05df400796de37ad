import { useEffect, useRef } from 'react';

/** Reads a query again when `version` changes, and keeps what it has in view meanwhile. */
export function useRefetchOn(version: string | number, { refetch }: { refetch: () => unknown }): void {
  const last = useRef(version);
  useEffect(() => {
    if (last.current !== version) void refetch();
    last.current = version;
  }, [version, refetch]);
}
