import { Button, Code, Group, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { answerOf, useSignedIn, type Plan } from '../../api/client';
import { CopyButton } from '../../components/copy-button';
import { Failure } from '../../components/failure';
import { Fold } from '../../components/fold';
import { JsonView } from '../../components/json-view';
import { Rows } from '../../components/rows';
import { saveFile } from '../../components/save-file';
import { Section } from '../../components/section';
import { counted } from '../../components/wording';
import { Events } from './events';

export function PlanRecord({ plan }: { plan: Plan }): ReactNode {
  const { run, prompt, origin, approval, digest, budget, event_seq } = plan;
  const endedRuns = run ? run.number - Number(run.state !== 'finished') : 0;
  return (
    <Section title="Record">
      <Rows>
        <Fold summary="Request and approvals">
          <JsonView value={{ request: prompt, planned: origin, digest, approvals: approval.given, budget }} />
        </Fold>
        <Fold summary={counted(event_seq, 'event')}>
          <Events plan={plan} />
        </Fold>
        {endedRuns > 0 && (
          <Fold summary="Signed receipt">
            <Receipts planId={plan.plan_id} count={endedRuns} />
          </Fold>
        )}
        <Fold summary="The plan as JSON">
          <PlanJson plan={plan} />
        </Fold>
      </Rows>
    </Section>
  );
}

function PlanJson({ plan }: { plan: Plan }): ReactNode {
  return (
    <Stack gap="xs">
      <Group>
        <CopyButton text={JSON.stringify(plan, null, 2)} label="Copy the JSON" />
      </Group>
      <JsonView value={plan} />
    </Stack>
  );
}

function Receipts({ planId: plan_id, count }: { planId: string; count: number }): ReactNode {
  const { http } = useSignedIn().launchgate;
  const download = useMutation({
    mutationFn: async (run: number) => {
      const params = { path: { plan_id }, query: { run } };
      const bytes = await answerOf(http.GET('/v1/projects/{plan_id}/receipt', { params, parseAs: 'blob' }));
      saveFile(`receipt-${plan_id}-${run}.json`, bytes);
    },
  });
  return (
    <Stack gap="xs">
      <Text size="sm" c="dimmed">
        A receipt holds the approved calls and the chain of events, signed as the run ended. Check one with{' '}
        <Code>launchgate receipt verify</Code>.
      </Text>
      <Group gap="xs">
        {Array.from({ length: count }, (_, at) => count - at).map((run) => (
          <Button
            key={run}
            variant="default"
            size="xs"
            leftSection={<Download size={14} />}
            loading={download.isPending && download.variables === run}
            onClick={() => download.mutate(run)}
          >
            Receipt of run {run}
          </Button>
        ))}
      </Group>
      {download.error && <Failure error={download.error} />}
    </Stack>
  );
}
