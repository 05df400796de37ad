import { Button, Code, Group, Text } from '@mantine/core';
import { FolderGit2, ScanSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useSignedIn } from '../../api/client';
import { useResource } from '../../api/use-resource';
import { Empty } from '../../components/empty';
import { Loaded } from '../../components/loaded';
import { Page } from '../../components/page';
import { Paged } from '../../components/paged';
import { RowText } from '../../components/row-text';
import { ROW, Rows } from '../../components/rows';
import { Time } from '../../components/time';
import { Visible } from '../../components/visible';
import { SeverityBadge } from '../../results/severity';
import { nameOf, REPOSITORIES, scannersRun, SEVERITIES, type Repository } from '../../results/shapes';

export function RepositoriesPage(): ReactNode {
  const audit = useSignedIn().can('requester') && (
    <Button component={Link} to="/chat?say=Audit+my+repository" leftSection={<ScanSearch size={16} />}>
      Audit a repository
    </Button>
  );
  const empty = (
    <Empty icon={FolderGit2} title="No repository has been audited">
      An audit reads a git repository in one of the folders that the configuration lists under <Code>repositories</Code>
      .
    </Empty>
  );
  return (
    <Page title="Repositories" description="What audits have found, from scan to scan." actions={audit}>
      <Loaded query={useResource<{ items: Repository[] }>(REPOSITORIES)}>
        {({ items }) =>
          items.length === 0 ? (
            empty
          ) : (
            <Rows>
              <Paged items={items}>{(shown) => shown.map((each) => <Row key={each.id} repository={each} />)}</Paged>
            </Rows>
          )
        }
      </Loaded>
    </Page>
  );
}

function Row({ repository: { id, path, last_scan: scan } }: { repository: Repository }): ReactNode {
  const below = scan && (
    <>
      Scanned <Time at={scan.scanned_at} /> · {scannersRun(scan)} scanners ran
    </>
  );
  return (
    <Link to={`/repositories/${id}`} className={ROW} title={path}>
      <RowText below={below ?? 'Not scanned yet'}>
        <Visible text={nameOf(path)} />{' '}
        <Text span size="xs" c="dimmed" visibleFrom="md">
          <Visible text={path} />
        </Text>
      </RowText>
      {scan && (
        <>
          <Group gap={4} justify="flex-end" maw="40%">
            {SEVERITIES.filter((severity) => scan.counts.by_severity[severity] > 0).map((severity) => (
              <SeverityBadge key={severity} severity={severity} count={scan.counts.by_severity[severity]} />
            ))}
          </Group>
          <Text fw={600} size="lg" ta="end" w={44} lh={1.1} flex="none">
            {scan.score}
            <Text span display="block" size="xs" c="dimmed">
              score
            </Text>
          </Text>
        </>
      )}
    </Link>
  );
}
