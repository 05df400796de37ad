import { Button, Card, Code, SimpleGrid, Stack, Text } from '@mantine/core';
import { FolderGit2, MessagesSquare, ScanSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { useSignedIn } from '../../api/client';
import { useResource } from '../../api/use-resource';
import { Columns } from '../../components/columns';
import { Empty } from '../../components/empty';
import { Loaded } from '../../components/loaded';
import { Page } from '../../components/page';
import { Paged } from '../../components/paged';
import { PlanRow } from '../../components/plan-row';
import { RowText } from '../../components/row-text';
import { ROW, Rows } from '../../components/rows';
import { Section } from '../../components/section';
import { StatusBadge } from '../../components/status-badge';
import { Time } from '../../components/time';
import { Visible } from '../../components/visible';
import { counted } from '../../components/wording';
import { ScanChart } from '../../results/scan-chart';
import { nameOf, REPOSITORIES, scannersRun, type Repository, type Scan } from '../../results/shapes';
import { Findings } from './findings';
import { Patterns } from './patterns';

export function RepositoryPage(): ReactNode {
  const uri = `${REPOSITORIES}/${encodeURIComponent(useParams().id ?? '')}`;
  const { can } = useSignedIn();
  const repository = useResource<Repository>(uri);
  const path = repository.data?.path;
  const actions = path && can('requester') && (
    <>
      <Button
        component={Link}
        to={`/chat?${new URLSearchParams({ repository: path, say: `Give me a fix prompt for ${path}` })}`}
        variant="default"
        leftSection={<MessagesSquare size={16} />}
      >
        Get a fix prompt
      </Button>
      <Button
        component={Link}
        to={`/chat?${new URLSearchParams({ repository: path, say: `Audit the repository ${path}` })}`}
        leftSection={<ScanSearch size={16} />}
      >
        Scan again
      </Button>
    </>
  );
  return (
    <Page title={path ? nameOf(path) : 'Repository'} description={path && <Visible text={path} />} actions={actions}>
      <Loaded query={repository}>
        {({ last_scan }) =>
          last_scan ? <Scanned uri={uri} last={last_scan} /> : <Empty icon={FolderGit2} title="Not scanned yet" />
        }
      </Loaded>
    </Page>
  );
}

function Scanned({ uri, last }: { uri: string; last: Scan }): ReactNode {
  const scans = useResource<{ items: Scan[] }>(`${uri}/scans`);
  const { score, counts, scanners } = last;
  const figures = [
    ['Score of 100', score, `${scannersRun(last)} scanners ran`],
    ['Open', counts.open, `${counts.new} new in the last scan`],
    ['Recurring', counts.recurring, `${counts.reopened} came back after a fix`],
    ['Fixed', counts.fixed, 'since the scan before'],
  ] as const;
  const side = (
    <>
      <Section title="Scanners">
        <Rows>
          {scanners.map(({ name, status, findings, detail }) => (
            <div key={name} className={ROW}>
              <RowText below={detail ? <Visible text={detail} /> : counted(findings ?? 0, 'finding')} isWhole>
                <Visible text={name} />
              </RowText>
              <StatusBadge status={status} />
            </div>
          ))}
        </Rows>
      </Section>
      <Section title="Scans">
        <Loaded query={scans}>
          {({ items }) => (
            <Rows>
              <Paged items={items.toReversed()} size={5}>
                {(shown) => shown.map((scan) => <ScanRow key={scan.number} scan={scan} />)}
              </Paged>
            </Rows>
          )}
        </Loaded>
      </Section>
    </>
  );
  return (
    <Columns side={side}>
      <Card>
        <Stack gap="lg">
          <SimpleGrid component="dl" cols={{ base: 2, xs: 4 }} m={0}>
            {figures.map(([label, figure, below]) => (
              <div key={label}>
                <Text component="dt" size="xs" fw={500}>
                  {label}
                </Text>
                <Text component="dd" fz={28} fw={600} lh={1.25} lts="-0.02em">
                  {figure}
                </Text>
                <Text component="dd" size="xs" c="dimmed">
                  {below}
                </Text>
              </div>
            ))}
          </SimpleGrid>
          <Loaded query={scans}>{({ items }) => <ScanChart scans={items} height={110} />}</Loaded>
        </Stack>
      </Card>
      <Findings uri={uri} />
      <Patterns uri={uri} />
    </Columns>
  );
}

function ScanRow({ scan: { number, scanned_at, commit, score, plan_id } }: { scan: Scan }): ReactNode {
  return (
    <PlanRow planId={plan_id}>
      <RowText below={<Time at={scanned_at} />}>
        Scan {number} {commit && <Code title={commit}>{commit.slice(0, 8)}</Code>}
      </RowText>
      <Text size="xs" c="dimmed">
        Score {score}
      </Text>
    </PlanRow>
  );
}
