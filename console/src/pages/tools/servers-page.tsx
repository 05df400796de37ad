import { Text, TextInput } from '@mantine/core';
import { Search } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { Loaded } from '../../components/loaded';
import { Note } from '../../components/note';
import { Page } from '../../components/page';
import { Paged } from '../../components/paged';
import { RowText } from '../../components/row-text';
import { ROW, Rows } from '../../components/rows';
import { Section } from '../../components/section';
import { StatusBadge } from '../../components/status-badge';
import { Visible } from '../../components/visible';
import { counted } from '../../components/wording';
import { ToolRows } from './tool-rows';
import { TRANSPORTS, useServers, useTools, type Server } from './use-servers';

const GROUPS: [string, (server: Server) => boolean][] = [
  ['Need attention', ({ status, stale }) => stale || status === 'unavailable' || status === 'missing_credentials'],
  ['Connected', ({ status, stale, transport }) => !stale && status === 'available' && transport !== 'built_in'],
  ['Built in', ({ status, stale, transport }) => !stale && status === 'available' && transport === 'built_in'],
  ['Not configured', ({ status }) => status === 'not_configured'],
];

export function ServersPage(): ReactNode {
  const [wanted, setWanted] = useState('');
  const servers = useServers();
  const search = (
    <TextInput
      type="search"
      aria-label="Find a tool"
      placeholder="Find a tool"
      leftSection={<Search size={15} />}
      value={wanted}
      onChange={({ target }) => setWanted(target.value)}
    />
  );
  return (
    <Page title="Tools" description="The MCP servers that plans can call, and how they are doing." actions={search}>
      {wanted.trim() ? (
        <Found text={wanted.trim().toLowerCase()} />
      ) : (
        <Loaded query={servers}>
          {(all) =>
            GROUPS.map(([title, belongs]) => <Servers key={title} title={title} servers={all.filter(belongs)} />)
          }
        </Loaded>
      )}
    </Page>
  );
}

function Found({ text }: { text: string }): ReactNode {
  return (
    <Loaded query={useTools()}>
      {(tools) => {
        const found = tools.filter(({ name, description }) => `${name} ${description}`.toLowerCase().includes(text));
        return found.length === 0 ? <Note>No tool of an available server matches.</Note> : <ToolRows tools={found} />;
      }}
    </Loaded>
  );
}

function Servers({ title, servers }: { title: string; servers: Server[] }): ReactNode {
  if (servers.length === 0) return null;
  return (
    <Section title={title}>
      <Rows>
        <Paged items={servers}>
          {(shown) =>
            shown.map(({ name, description, reason, status, stale, tools, transport, latency_ms }) => (
              <Link key={name} to={`/tools/${encodeURIComponent(name)}`} className={ROW}>
                <RowText
                  isWhole={reason !== null}
                  below={(reason ?? description) && <Visible text={reason ?? description ?? ''} />}
                >
                  {name}
                </RowText>
                {status === 'available' && (
                  <Text size="xs" c="dimmed" flex="none">
                    <Text span inherit visibleFrom="sm">
                      {transport !== 'built_in' && `${TRANSPORTS[transport]} · ${latency_ms ?? '?'} ms · `}
                    </Text>
                    {counted(tools, 'tool')}
                  </Text>
                )}
                <StatusBadge status={stale ? 'stale' : status} />
              </Link>
            ))
          }
        </Paged>
      </Rows>
    </Section>
  );
}
