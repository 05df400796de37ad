import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useSignedIn, type Plan, type Preview } from './client';

/** The preview of exactly this plan's digest. A plan with open questions has none. */
export function usePreview({ plan_id, revision, digest }: Plan): UseQueryResult<Preview> {
  const { launchgate } = useSignedIn();
  const read = async (): Promise<Preview> => {
    const preview = await launchgate.preview(plan_id);
    if (preview.digest !== digest) throw new Error('The plan has just changed, and is being read again.');
    return preview;
  };
  return useQuery({
    queryKey: ['preview', plan_id, revision, digest],
    queryFn: digest ? read : skipToken,
    refetchOnWindowFocus: false,
  });
}
