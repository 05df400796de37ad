import { useInfiniteQuery, type QueryKey, type UseInfiniteQueryResult } from '@tanstack/react-query';
import { answerOf, type Page } from './client';

export type List<Item> = UseInfiniteQueryResult<Item[]>;

/** A list of the API, a page at a time. */
export function useList<Item>(
  queryKey: QueryKey,
  read: (cursor?: string) => Promise<{ data?: Page<Item> }>,
  { refetchInterval }: { refetchInterval?: number } = {},
): List<Item> {
  return useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam }) => answerOf(read(pageParam)),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next_cursor }) => next_cursor,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    refetchInterval,
  });
}
