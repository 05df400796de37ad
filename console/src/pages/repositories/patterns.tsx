import { Badge, Code, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useResource } from '../../api/use-resource';
import { Fold } from '../../components/fold';
import { Loaded } from '../../components/loaded';
import { Note } from '../../components/note';
import { RowText } from '../../components/row-text';
import { Rows } from '../../components/rows';
import { Section } from '../../components/section';
import { Time } from '../../components/time';
import { Visible } from '../../components/visible';
import { counted, labelOf } from '../../components/wording';

interface Pattern {
  name: string;
  description: string;
  occurrences: number;
  evidence: { commit: string; seen_at: string }[];
}

export function Patterns({ uri }: { uri: string }): ReactNode {
  return (
    <Section title="Patterns">
      <Loaded query={useResource<{ items: Pattern[] }>(`${uri}/patterns`)}>
        {({ items }) =>
          items.length === 0 ? (
            <Note>No finding has been traced to a habit, such as rushed commits.</Note>
          ) : (
            <Rows>
              {items.map((pattern) => (
                <PatternRow key={pattern.name} pattern={pattern} />
              ))}
            </Rows>
          )
        }
      </Loaded>
    </Section>
  );
}

function PatternRow({ pattern: { name, description, occurrences, evidence } }: { pattern: Pattern }): ReactNode {
  const summary = (
    <>
      <RowText below={<Visible text={description} />} isWhole>
        {labelOf(name)}
      </RowText>
      <Badge color="gray" flex="none">
        {counted(occurrences, 'case')}
      </Badge>
    </>
  );
  return (
    <Fold summary={summary}>
      {evidence.map(({ commit, seen_at }, at) => (
        <Text key={at} size="sm" mb={4}>
          <Code title={commit}>{commit.slice(0, 8)}</Code> seen <Time at={seen_at} />
        </Text>
      ))}
    </Fold>
  );
}
