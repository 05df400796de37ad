import { Badge, Text } from '@mantine/core';
import { useMemo, type ReactNode } from 'react';
import type { Schemas } from '../../api/client';
import { DiffView } from '../../components/diff-view';
import { Fold } from '../../components/fold';
import { Paged } from '../../components/paged';
import { ROW, Rows } from '../../components/rows';
import { Visible } from '../../components/visible';

type Manifest = Schemas['Manifest'];

const OPEN_AT_FIRST = 3;

/**
 * A manifest in parts that are compared one by one. Together they hold all that its digest covers, except that across
 * runs, what a step keeps or replaces is left to the summary: otherwise every step would count as changed.
 */
function partsOf(
  { steps, answers, ...rest }: Manifest,
  isSameRun: boolean,
): Map<string, { label: string; text: string }> {
  const text = (value: unknown): string => JSON.stringify(value, null, 2);
  const ignored = isSameRun ? {} : { keeps: undefined, replaces: undefined };
  return new Map([
    ['(answers)', { label: 'Answers', text: text(answers) }],
    ...steps.map(
      (step) => [step.id, { label: `${step.tool} (${step.id})`, text: text({ ...step, ...ignored }) }] as const,
    ),
    ['(rest)', { label: 'Order, outputs and policy', text: text({ ...rest, order: steps.map(({ id }) => id) }) }],
  ]);
}

export function ManifestDiff({ before, after }: { before: Manifest; after: Manifest }): ReactNode {
  const differences = useMemo(() => {
    const [old, now] = [partsOf(before, before.run === after.run), partsOf(after, before.run === after.run)];
    return [...new Set([...now.keys(), ...old.keys()])]
      .map((id) => ({ id, was: old.get(id), is: now.get(id) }))
      .filter(({ was, is }) => was?.text !== is?.text);
  }, [before, after]);
  return (
    <Rows>
      {differences.length === 0 && <div className={ROW}>The calls are the same.</div>}
      <Paged items={differences} size={20}>
        {(shown) =>
          shown.map(({ id, was, is }, at) => (
            <Fold
              key={id}
              startsOpen={
                at < OPEN_AT_FIRST && was && is && (id === '(answers)' || (id !== '(rest)' && before.run === after.run))
              }
              summary={
                <>
                  <Text span flex={1} size="xs" ff="monospace">
                    <Visible text={(is ?? was)?.label ?? id} />
                  </Text>
                  <Badge color={!was ? 'green' : !is ? 'red' : 'yellow'} flex="none">
                    {!was ? 'Added' : !is ? 'Removed' : 'Changed'}
                  </Badge>
                </>
              }
            >
              <DiffView before={was?.text ?? ''} after={is?.text ?? ''} />
            </Fold>
          ))
        }
      </Paged>
    </Rows>
  );
}
