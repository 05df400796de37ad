import { Alert, Box, Button, Stack, Text } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';

import { Fragment, useEffect, type ReactNode } from 'react';
import type { Plan, Preview } from '../../api/client';
import { usePreview } from '../../api/use-preview';
import { Columns } from '../../components/columns';
import { Loaded } from '../../components/loaded';
import { Rows } from '../../components/rows';
import { Section } from '../../components/section';
import { Visible } from '../../components/visible';
import { sentenceOf } from '../../components/wording';
import { Notices } from '../plan/notices';
import { PlanRecord } from '../plan/plan-record';
import { Answers } from '../wizard/answers';
import { Problems } from '../wizard/problems';
import { Calls } from './calls';
import { Decision } from './decision';
import { ManifestDiff } from './manifest-diff';
import { RevisionDiff } from './revision-diff';
import { Summary } from './summary';

/** A plan and its preview, of one digest. */
export interface Reading {
  plan: Plan;
  preview: Preview;
}

interface Props {
  plan: Plan;
  reading: Reading | undefined;
  onRead: (reading: Reading | undefined) => void;
}

/** What is on the screen stays there. Another digest takes its place only when the reader asks for it. */
export function Review({ plan, reading, onRead }: Props): ReactNode {
  const latest = usePreview(plan);
  const shownDigest = reading?.preview.digest;
  const isStale = shownDigest !== undefined && shownDigest !== plan.digest;
  useEffect(() => {
    if (latest.data && !isStale) onRead({ plan, preview: latest.data });
  }, [plan, latest.data, shownDigest, isStale, onRead]);
  if (!reading) return <Loaded query={{ ...latest, data: undefined }}>{() => null}</Loaded>;

  const { preview } = reading;
  const takeLatest = (): void => onRead(undefined);
  return (
    <Columns side={<Decision key={preview.digest} plan={plan} digest={preview.digest} />}>
      {isStale && <Changed reading={reading} revision={plan.revision} latest={latest} onAccept={takeLatest} />}
      <Fragment key={preview.digest}>
        <Problems plan={reading.plan} onEdited={takeLatest} />
        <Summary {...reading} />
        <Notices color="yellow" title="Risks" lines={preview.risks} />
        <Notices color="yellow" title="Warnings" lines={preview.warnings.map(({ message }) => message)} />
        {preview.manifest.action !== 'undo' && <RevisionDiff {...reading} />}
        <Calls preview={preview} />
        <ToolChoices plan={reading.plan} />
        <Answers plan={reading.plan} />
      </Fragment>
      <PlanRecord plan={plan} />
    </Columns>
  );
}

interface ChangedProps {
  reading: Reading;
  revision: number;
  latest: UseQueryResult<Preview>;
  onAccept: () => void;
}

function Changed({ reading, revision, latest, onAccept }: ChangedProps): ReactNode {
  return (
    <Alert color="orange" title="The plan changed while you were reading it">
      <Stack gap="sm">
        <span>
          This page still shows revision {reading.plan.revision}, which can no longer be approved. Revision {revision}{' '}
          differs like this:
        </span>
        <Loaded query={latest}>
          {({ manifest }) => <ManifestDiff before={reading.preview.manifest} after={manifest} />}
        </Loaded>
        <div>
          <Button variant="default" onClick={onAccept}>
            Review revision {revision}
          </Button>
        </div>
      </Stack>
    </Alert>
  );
}

function ToolChoices({ plan: { tool_suggestions } }: { plan: Plan }): ReactNode {
  if (tool_suggestions.length === 0) return null;
  return (
    <Section title="Tool choices">
      <Rows>
        {tool_suggestions.map(({ type, chosen, reason, credentials }) => (
          <Box key={type} px="md" py="xs">
            <Text size="sm" fw={500}>
              {chosen ?? 'No server fits'}
              {chosen !== type && `, for ${type}`}
            </Text>
            <Text size="xs" c="dimmed">
              <Visible
                text={`${sentenceOf(reason)}${credentials.length > 0 ? `. Credentials: ${credentials.join(', ')}` : ''}`}
              />
            </Text>
          </Box>
        ))}
      </Rows>
    </Section>
  );
}
