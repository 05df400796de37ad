import { SegmentedControl } from '@mantine/core';
import type { ReactNode } from 'react';
import { useSignedIn } from '../../api/client';
import { useList } from '../../api/use-list';
import { readResource } from '../../api/use-resource';
import { Listed } from '../../components/loaded';
import { Note } from '../../components/note';
import { Paged } from '../../components/paged';
import { Rows } from '../../components/rows';
import { Section } from '../../components/section';
import { useAddress } from '../../components/use-address';
import { labelOf } from '../../components/wording';
import { FindingRow } from '../../results/finding-row';
import type { Finding } from '../../results/shapes';

const NONE = {
  open: 'The scanners that ran have left nothing open.',
  recurring: 'No open finding has been seen twice.',
  fixed: 'No finding has been fixed yet.',
};
const KINDS = ['open', 'recurring', 'fixed'] as const;

export function Findings({ uri }: { uri: string }): ReactNode {
  const { launchgate } = useSignedIn();
  const [address, setAddress] = useAddress('findings');
  const kind = KINDS.find((each) => each === address.findings) ?? 'open';
  const first = `${uri}/findings/${kind}/1`;
  const list = useList(['resource', first, 'pages'], async (cursor = first) => {
    const { items, next } = await readResource<{ items: Finding[]; next: string | null }>(launchgate, cursor);
    return { data: { items, next_cursor: next } };
  });
  const choice = (
    <SegmentedControl
      size="xs"
      aria-label="Which findings"
      value={kind}
      onChange={(findings) => setAddress({ findings }, { replace: true })}
      data={KINDS.map((value) => ({ value, label: labelOf(value) }))}
    />
  );
  return (
    <Section title="Findings" aside={choice}>
      <Listed list={list} empty={<Note>{NONE[kind]}</Note>}>
        {(findings) => (
          <Rows>
            <Paged items={findings}>
              {(shown) => shown.map((each) => <FindingRow key={each.id} finding={each} />)}
            </Paged>
          </Rows>
        )}
      </Listed>
    </Section>
  );
}
