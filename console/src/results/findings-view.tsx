import { Box, Button, Stack, Text } from '@mantine/core';
import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useResource } from '../api/use-resource';
import { Loaded } from '../components/loaded';
import { Paged } from '../components/paged';
import { Visible } from '../components/visible';
import { FindingRow } from './finding-row';
import { ResultCard } from './result-card';
import { ScanChart } from './scan-chart';
import { nameOf, REPOSITORIES, type Finding, type Repository, type Scan } from './shapes';

/** The findings that one plan gave, and the repository's scans until today. */
export function FindingsView({ path, findings }: { path: string; findings: Finding[] }): ReactNode {
  const repository = useResource<{ items: Repository[] }>(REPOSITORIES).data?.items.find((each) => each.path === path);
  const aside = repository && (
    <Button component={Link} to={`/repositories/${repository.id}`} variant="default" size="xs">
      Details
    </Button>
  );
  return (
    <ResultCard icon={ShieldCheck} title={<Visible text={`Findings in ${nameOf(path)}`} />} aside={aside}>
      <Paged items={findings} size={5}>
        {(shown) => shown.map((finding) => <FindingRow key={finding.id} finding={finding} />)}
      </Paged>
      {findings.length === 0 && (
        <Text size="sm" c="dimmed" p="md">
          None.
        </Text>
      )}
      {repository && <OverTime id={repository.id} />}
    </ResultCard>
  );
}

function OverTime({ id }: { id: string }): ReactNode {
  return (
    <Box p="md">
      <Loaded query={useResource<{ items: Scan[] }>(`${REPOSITORIES}/${id}/scans`)}>
        {({ items }) => {
          const missing = items.at(-1)?.scanners.filter(({ status }) => status !== 'ran') ?? [];
          return (
            <Stack gap="xs">
              {items.length > 1 && <ScanChart scans={items} height={56} />}
              {missing.length === 0 && (
                <Text size="xs" c="dimmed">
                  Every scanner ran in the last scan.
                </Text>
              )}
              {missing.length > 0 && (
                <Text size="xs" c="yellow">
                  In the last scan:{' '}
                  {missing.map(({ name, status }) => `${name} ${status.replace('_', ' ')}`).join(', ')}.
                </Text>
              )}
            </Stack>
          );
        }}
      </Loaded>
    </Box>
  );
}
