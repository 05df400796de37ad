import { NativeSelect } from '@mantine/core';
import { skipToken, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { answerOf, itemsOf, useSignedIn, type Plan, type Preview } from '../../api/client';
import { Failure } from '../../components/failure';
import { Loaded } from '../../components/loaded';
import { Section } from '../../components/section';
import { ManifestDiff } from './manifest-diff';

/** The difference from the last revision that could have been approved, or from any earlier one. */
export function RevisionDiff({ plan: { plan_id, revision }, preview }: { plan: Plan; preview: Preview }): ReactNode {
  const { http } = useSignedIn().launchgate;
  const [chosen, setChosen] = useState<string>();
  const earlier = useQuery({
    queryKey: ['revisions', plan_id, revision],
    queryFn: async () => {
      const found = [];
      const all = itemsOf((cursor) =>
        http.GET('/v1/projects/{plan_id}/revisions', { params: { path: { plan_id }, query: { cursor } } }),
      );
      for await (const each of all) {
        if (each.revision < revision && each.digest && each.digest !== preview.digest)
          found.unshift({ value: String(each.revision), label: `Revision ${each.revision}, by ${each.author}` });
      }
      return found;
    },
    staleTime: Infinity,
  });
  const number = chosen ?? earlier.data?.[0]?.value;
  const compared = useQuery({
    queryKey: ['revision', plan_id, number],
    queryFn: number
      ? () => answerOf(http.GET('/v1/projects/{plan_id}/revisions/{number}', { params: { path: { plan_id, number } } }))
      : skipToken,
    staleTime: Infinity,
  });
  if (earlier.error)
    return <Failure error={earlier.error} title="Earlier revisions cannot be shown" retry={earlier.refetch} />;
  if (!number) return null;
  const choice = (
    <NativeSelect
      size="xs"
      aria-label="Compare with"
      data={earlier.data}
      value={number}
      onChange={({ target }) => setChosen(target.value)}
    />
  );
  return (
    <Section title={`Changes since revision ${number}`} aside={choice}>
      <Loaded query={compared}>
        {({ manifest }) => manifest && <ManifestDiff before={manifest} after={preview.manifest} />}
      </Loaded>
    </Section>
  );
}
