import { Anchor, Code, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Facts } from '../components/facts';
import { Fold } from '../components/fold';
import { RowText } from '../components/row-text';
import { StatusBadge } from '../components/status-badge';
import { Time } from '../components/time';
import { Visible } from '../components/visible';
import { SeverityBadge } from './severity';
import type { Finding } from './shapes';

export function FindingRow({ finding }: { finding: Finding }): ReactNode {
  const { title, severity, file, line, recurring, times_seen, times_reopened, evidence, fix_attempts } = finding;
  const notes = [
    file === null ? 'The whole repository' : line === null ? file : `${file}:${line}`,
    recurring && `seen in ${times_seen} scans`,
    times_reopened > 0 && `came back ${times_reopened === 1 ? 'once' : `${times_reopened} times`}`,
  ];
  const summary = (
    <>
      <RowText below={<Visible text={notes.filter(Boolean).join(' · ')} />}>
        <Visible text={title} />
      </RowText>
      <SeverityBadge severity={severity} />
    </>
  );
  return (
    <Fold summary={summary}>
      <Stack gap="sm">
        <Facts
          of={{
            Rule: <Visible text={finding.rule} />,
            Scanner: <Visible text={finding.scanner} />,
            'First seen': `Scan ${finding.first_scan}`,
            Fixed: finding.fixed_scan !== null && `Scan ${finding.fixed_scan}`,
          }}
        />
        {evidence.length > 0 && (
          <Stack gap={4}>
            <Text size="xs" c="dimmed">
              Evidence
            </Text>
            {evidence.map(({ commit, subject }) => (
              <Text key={commit} size="sm">
                <Code title={commit}>{commit.slice(0, 8)}</Code> <Visible text={subject} />
              </Text>
            ))}
          </Stack>
        )}
        {fix_attempts.map(({ at, plan_id, outcome }, number) => (
          <Text key={number} component="div" size="sm">
            {plan_id ? (
              <Anchor component={Link} to={`/plans/${encodeURIComponent(plan_id)}`} inherit underline="always">
                Fix prompt
              </Anchor>
            ) : (
              'Fix prompt'
            )}
            , <Time at={at} /> <StatusBadge status={outcome} />
          </Text>
        ))}
      </Stack>
    </Fold>
  );
}
