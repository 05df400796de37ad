import { Box, Code, Text } from '@mantine/core';
import { GitCommitHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { useResource } from '../api/use-resource';
import { PatchView } from '../components/diff-view';
import { Fold } from '../components/fold';
import { Loaded } from '../components/loaded';
import { RowText } from '../components/row-text';
import { ROW } from '../components/rows';
import { StatusBadge } from '../components/status-badge';
import { Visible } from '../components/visible';
import { ResultCard } from './result-card';
import classes from './results.module.css';
import type { Change } from './shapes';

export function StoredChange({ id }: { id: string }): ReactNode {
  return (
    <Loaded query={useResource<Change & { status: string }>(`change://changes/${id}`)}>
      {(change) => <ChangeView change={change} status={change.status} />}
    </Loaded>
  );
}

/** One commit: what became of each item, each check, and the diff. */
export function ChangeView({ change, status }: { change: Change; status?: string }): ReactNode {
  const { commit, items, checks, diff } = change;
  const aside = (
    <>
      {commit && <Code title={commit}>{commit.slice(0, 8)}</Code>}
      {status && <StatusBadge status={status} />}
    </>
  );
  return (
    <ResultCard icon={GitCommitHorizontal} title="Change" aside={aside}>
      {items.map(({ title, outcome, files, detail }, at) => (
        <div key={at}>
          <div className={ROW}>
            <RowText below={files.length > 0 && <Visible text={files.join(', ')} />}>
              {at + 1}. <Visible text={title} />
            </RowText>
            <StatusBadge status={outcome} />
          </div>
          {detail && (
            <Text size="xs" c="dimmed" px="md" pb="xs" mt={-6}>
              <Visible text={detail} multiline />
            </Text>
          )}
        </div>
      ))}
      {checks.map(({ name, passed, detail, output }, at) => (
        <Fold
          key={at}
          startsOpen={!passed}
          summary={
            <>
              <RowText below={<Visible text={detail} />}>
                Check: <Visible text={name} />
              </RowText>
              <StatusBadge status={passed ? 'passed' : 'failed'} />
            </>
          }
        >
          <div className={classes.code}>
            <Visible text={output || 'It printed nothing.'} multiline />
          </div>
        </Fold>
      ))}
      <Box p="sm">
        <PatchView patch={diff} />
      </Box>
    </ResultCard>
  );
}
