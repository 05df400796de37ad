import { ActionIcon, Box, Button, Card, Group, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Download, Eye, File } from 'lucide-react';
import type { ReactNode } from 'react';
import { answerOf, useSignedIn, type Plan, type Schemas } from '../../api/client';
import { useList } from '../../api/use-list';
import { useRefetchOn } from '../../api/use-refetch-on';
import { CopyButton } from '../../components/copy-button';
import { Failure } from '../../components/failure';
import { JsonView } from '../../components/json-view';
import { Listed } from '../../components/loaded';
import { ROW, Rows } from '../../components/rows';
import { saveFile } from '../../components/save-file';
import { Section } from '../../components/section';
import { Visible } from '../../components/visible';
import { counted } from '../../components/wording';
import { ResultViews } from '../../results/result-views';

export function Outputs({ plan: { plan_id, outputs, requester } }: { plan: Plan }): ReactNode {
  const { me, can } = useSignedIn();
  if (Object.keys(outputs).length === 0) return null;
  const isRequester = me.subject === requester && can('requester');
  return (
    <Section title="Outputs">
      <ResultViews values={outputs} />
      <Card padding="md">
        <JsonView
          value={outputs}
          secretAction={
            isRequester ? (reference) => <Reveal key={reference} plan_id={plan_id} reference={reference} /> : undefined
          }
        />
      </Card>
    </Section>
  );
}

function Reveal(path: { plan_id: string; reference: string }): ReactNode {
  const { http } = useSignedIn().launchgate;
  const { data, error, isPending, mutate, reset } = useMutation({
    mutationFn: () => answerOf(http.POST('/v1/projects/{plan_id}/secrets/{reference}/reveal', { params: { path } })),
    gcTime: 0,
  });
  if (error) return <Failure error={error} retry={mutate} />;
  if (!data) {
    return (
      <Button
        variant="subtle"
        size="compact-xs"
        ff="text"
        leftSection={<Eye size={12} />}
        title="This goes on the record"
        loading={isPending}
        onClick={() => mutate()}
      >
        Reveal
      </Button>
    );
  }
  const text = typeof data.value === 'string' ? data.value : JSON.stringify(data.value);
  return (
    <Group gap="xs" my={4}>
      <Visible text={text} multiline />
      <Group gap="xs" ff="text">
        <CopyButton text={text} />
        <Button variant="default" size="xs" onClick={reset}>
          Hide
        </Button>
      </Group>
    </Group>
  );
}

export function Artifacts({ plan: { plan_id, steps } }: { plan: Plan }): ReactNode {
  const { http } = useSignedIn().launchgate;
  const artifacts = useList(['artifacts', plan_id], (cursor) =>
    http.GET('/v1/projects/{plan_id}/artifacts', { params: { path: { plan_id }, query: { cursor, limit: 20 } } }),
  );
  useRefetchOn(
    steps.reduce((ended, { result, attempts }) => ended + (result ? attempts : 0), 0),
    artifacts,
  );
  const download = useMutation({
    mutationFn: async ({ number, name }: Schemas['Artifact']) => {
      const params = { path: { plan_id, number: String(number) } };
      const { data } = await http.GET('/v1/projects/{plan_id}/artifacts/{number}', { params, parseAs: 'blob' });
      saveFile(name, data ?? '');
    },
  });
  if (!artifacts.data?.length && !artifacts.error) return null;
  return (
    <Section title="Files">
      {download.error && <Failure error={download.error} title="The file was not downloaded" />}
      <Listed list={artifacts} empty={null}>
        {(files) => (
          <Rows>
            {files.map((file) => (
              <div key={file.number} className={ROW}>
                <File size={16} />
                <Box flex={1} miw={0}>
                  <Visible text={file.name} />
                  <Text size="xs" c="dimmed" title={file.hash}>
                    <Visible text={file.mime_type} /> · {counted(file.bytes, 'byte')} · {file.step_id}, run {file.run}
                  </Text>
                </Box>
                <ActionIcon
                  variant="default"
                  aria-label={`Download ${file.name}`}
                  loading={download.isPending && download.variables === file}
                  onClick={() => download.mutate(file)}
                >
                  <Download size={14} />
                </ActionIcon>
              </div>
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}
