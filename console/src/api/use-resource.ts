import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { answerOf, useSignedIn, type Launchgate } from './client';

export async function readResource<Content>({ http }: Launchgate, uri: string): Promise<Content> {
  return (await answerOf(http.GET('/v1/resources', { params: { query: { uri } } }))) as Content;
}

/** A built-in server's resource. One that `isFixed` is read only once. */
export function useResource<Content>(uri: string, { isFixed = false } = {}): UseQueryResult<Content> {
  const { launchgate } = useSignedIn();
  return useQuery({
    queryKey: ['resource', uri],
    queryFn: () => readResource<Content>(launchgate, uri),
    staleTime: isFixed ? 'static' : 0,
  });
}
