import { Box, Text } from '@mantine/core';
import { useDeferredValue, useMemo, useState, type ReactNode } from 'react';
import type { Preview } from '../../api/client';
import { Fold } from '../../components/fold';
import { JsonView } from '../../components/json-view';
import { ListFilter } from '../../components/list-filter';
import { Paged } from '../../components/paged';
import { ROW, Rows } from '../../components/rows';
import { Section } from '../../components/section';
import { counted } from '../../components/wording';
import { CallView } from './call-view';
import { effectOf, EFFECTS, type Call } from './effects';
import { unconfirmedIn } from './unconfirmed';

/** A list this short needs no filter. */
const FEW = 5;

function textOf(call: Call): string {
  const made = [call, call.undo, call.reconcile].map((each) => each && `${each.tool} ${JSON.stringify(each.args)}`);
  return [call.id, ...made].join(' ').toLowerCase();
}

/** Every call, in the manifest's order. */
export function Calls({ preview }: { preview: Preview }): ReactNode {
  const { manifest, irreversible } = preview;
  const [kind, setKind] = useState('');
  const [search, setSearch] = useState('');
  const words = useDeferredValue(search.trim().toLowerCase());
  const final = useMemo(() => new Set(irreversible), [irreversible]);
  const unconfirmed = useMemo(() => unconfirmedIn(preview), [preview]);
  const calls = useMemo(() => manifest.steps.filter(({ keeps }) => !keeps), [manifest]);
  const matching = useMemo(
    () =>
      calls
        .filter((call) => !kind || (kind === 'final' ? final.has(call.id) : effectOf(call) === kind))
        .filter((call) => !words || textOf(call).includes(words)),
    [calls, final, kind, words],
  );
  const present = new Set<string>(calls.map(effectOf));
  const kinds = [
    { value: '', label: 'All calls' },
    ...Object.entries(EFFECTS).flatMap(([value, { label }]) => (present.has(value) ? { value, label } : [])),
    ...(final.size > 0 ? [{ value: 'final', label: 'No undo' }] : []),
  ];
  const filters = calls.length > FEW && (
    <ListFilter
      search={{ label: 'Search the calls', placeholder: 'Tool or argument', value: search, onChange: setSearch }}
      choice={{ label: 'Effect', options: kinds, value: kind, onChange: setKind }}
    />
  );
  return (
    <Section title="Calls" aside={filters}>
      <Rows>
        {(matching.length < calls.length || calls.length === 0) && (
          <Text className={ROW} c="dimmed" role="status">
            {calls.length === 0
              ? 'No call is made.'
              : `Showing ${matching.length} of ${counted(calls.length, 'call')}.`}
          </Text>
        )}
        <Paged items={matching}>
          {(shown) =>
            shown.map((call) => (
              <Box key={call.id} p="md">
                <CallView call={call} isIrreversible={final.has(call.id)} isUnconfirmed={unconfirmed.has(call.id)} />
              </Box>
            ))
          }
        </Paged>
        {manifest.skipped.length > 0 && (
          <Fold summary={`${counted(manifest.skipped.length, 'step')} skipped by a condition`}>
            <JsonView value={Object.fromEntries(manifest.skipped.map(({ id, tool }) => [id, tool]))} />
          </Fold>
        )}
      </Rows>
    </Section>
  );
}
