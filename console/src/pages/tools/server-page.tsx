import { Alert, Badge, Button, Card, Code, Stack, Text, TextInput } from '@mantine/core';
import { Plug, RefreshCw, TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useParams } from 'react-router';
import { Empty } from '../../components/empty';
import { Facts } from '../../components/facts';
import { Loaded } from '../../components/loaded';
import { Note } from '../../components/note';
import { Page } from '../../components/page';
import { RowText } from '../../components/row-text';
import { ROW, Rows } from '../../components/rows';
import { Section } from '../../components/section';
import { colorOf, StatusBadge } from '../../components/status-badge';
import { Time } from '../../components/time';
import { Visible } from '../../components/visible';
import { BlastRadius } from './blast-radius';
import { ToolRows } from './tool-rows';
import { TRANSPORTS, useServers, useTools, type Server } from './use-servers';

const REMEDIES: Record<Server['status'], ReactNode> = {
  available: 'Start a worker for its task queue. Until then, its steps wait.',
  not_configured: (
    <>
      Give it its settings under <Code>mcpServers</Code> in the configuration, and restart the API and the workers.
    </>
  ),
  missing_credentials:
    'Set what is missing for the API and each worker. A variable takes a restart; a file is read at the next connection.',
  unavailable: (
    <>
      Check its command or address. <Code>launchgate doctor</Code> tests it, and Launchgate tries again by itself.
    </>
  ),
};

export function ServerPage(): ReactNode {
  const { name = '' } = useParams();
  const servers = useServers(name);
  const description = servers.data?.[0]?.description;
  const again = servers.data?.[0]?.reason && (
    <Button
      variant="default"
      leftSection={<RefreshCw size={16} />}
      loading={servers.isRefetching}
      onClick={() => void servers.refetch()}
    >
      Look again
    </Button>
  );
  return (
    <Page title={name} description={description && <Visible text={description} />} actions={again}>
      <Loaded query={servers}>
        {([server]) => (
          <>
            {server ? <Health server={server} /> : <Empty icon={Plug} title="There is no such server" />}
            {server?.status === 'available' ? <Tools server={name} /> : <Dependents server={name} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Health({ server }: { server: Server }): ReactNode {
  const { status, stale, reason, variables, latency_ms, last_seen_at, last_error, rate_limit } = server;
  const shown = stale ? 'stale' : status;
  return (
    <>
      {reason && (
        <Alert
          color={colorOf(shown)}
          icon={<TriangleAlert size={18} />}
          title={stale ? 'Its tools may be out of date' : 'Plans cannot call it'}
        >
          <Text size="sm" mb={4}>
            <Visible text={reason} multiline />
          </Text>
          <Text size="sm">{REMEDIES[status]}</Text>
        </Alert>
      )}
      <Card>
        <Facts
          of={{
            Status: <StatusBadge status={shown} />,
            Transport: TRANSPORTS[server.transport],
            Protocol: server.protocol_version,
            'Last answer': last_seen_at ? (
              <>
                <Time at={last_seen_at} />
                {latency_ms !== null && ` · ${latency_ms} ms`}
              </>
            ) : (
              'Never'
            ),
            'Task queue': server.task_queue,
            'Rate limit': rate_limit && `${rate_limit.calls} in ${rate_limit.per}`,
            Capabilities: server.capabilities.join(', '),
            'Last error': last_error && !reason && (
              <>
                <Time at={last_error.at} />: <Visible text={last_error.message} multiline />
              </>
            ),
          }}
        />
      </Card>
      {variables.length > 0 && (
        <Section title="Credentials and variables">
          <Rows>
            {variables.map(({ name, set, required }) => (
              <div key={name} className={ROW}>
                <RowText>{name}</RowText>
                <Badge color={set ? 'green' : required ? 'yellow' : 'gray'}>
                  {set ? 'Set' : required ? 'Missing' : 'Optional, not set'}
                </Badge>
              </div>
            ))}
          </Rows>
        </Section>
      )}
    </>
  );
}

function Tools({ server }: { server: string }): ReactNode {
  return (
    <Section title="Tools">
      <Loaded query={useTools(server)}>
        {(tools) => (tools.length > 0 ? <ToolRows tools={tools} /> : <Note>It has no tool that you may call.</Note>)}
      </Loaded>
    </Section>
  );
}

/** A server that is away lists no tools, and that is when their dependents matter most. */
function Dependents({ server }: { server: string }): ReactNode {
  const [typed, setTyped] = useState('');
  const [tool, setTool] = useState('');
  return (
    <Section title="Blast radius">
      <Card>
        <Stack>
          <form
            onSubmit={(event) => {
              event.preventDefault();
              setTool(typed.trim());
            }}
          >
            <TextInput
              label="Tool"
              description="Its tools cannot be listed now. Name one and press Enter to see what depends on it."
              maw={480}
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
          </form>
          {tool && <BlastRadius tool={tool.startsWith(`${server}.`) ? tool : `${server}.${tool}`} />}
        </Stack>
      </Card>
    </Section>
  );
}
