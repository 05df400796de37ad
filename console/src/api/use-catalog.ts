import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { itemsOf, useSignedIn, type Schemas } from './client';

export function useCatalog(): UseQueryResult<Schemas['Capsule'][]> {
  const { http } = useSignedIn().launchgate;
  return useQuery({
    queryKey: ['catalog'],
    queryFn: async () => {
      const capsules = [];
      for await (const capsule of itemsOf((cursor) => http.GET('/v1/capsules', { params: { query: { cursor } } })))
        capsules.push(capsule);
      return capsules;
    },
  });
}
