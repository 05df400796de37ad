import { Button, Skeleton, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { List } from '../api/use-list';
import { Failure } from './failure';

interface Query<Data> {
  data: Data | undefined;
  error: Error | null;
  refetch: () => unknown;
}

/** A query's loading and error states. What was read stays in view when reading it again fails. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: Query<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  const { data, error, refetch } = query;
  return (
    <>
      {error && (
        <Failure
          error={error}
          title={data === undefined ? 'This cannot be shown' : 'This may be out of date'}
          retry={refetch}
        />
      )}
      {data !== undefined && children(data)}
      {data === undefined && !error && (
        <Stack gap="xs" role="status" aria-label="Loading">
          {[0, 1, 2].map((row) => (
            <Skeleton key={row} h={64} radius="lg" />
          ))}
        </Stack>
      )}
    </>
  );
}

interface ListedProps<Item> {
  list: List<Item>;
  empty: ReactNode;
  children: (items: Item[]) => ReactNode;
}

export function Listed<Item>({ list, empty, children }: ListedProps<Item>): ReactNode {
  return (
    <>
      <Loaded query={list}>{(items) => (items.length === 0 ? empty : children(items))}</Loaded>
      {list.hasNextPage && (
        <Button variant="default" mx="auto" loading={list.isFetchingNextPage} onClick={() => void list.fetchNextPage()}>
          Show more
        </Button>
      )}
    </>
  );
}
