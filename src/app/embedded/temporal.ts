import { homedir } from 'node:os';
import { join } from 'node:path';
import { startServer, type ChildServer } from '../../platform/host/child-server.js';
import { findProgram } from '../../platform/host/find-program.js';
import { LOOPBACK } from '../../platform/host/ports.js';
import type { Requirement } from '../../platform/host/requirement.js';
import { serverFolder } from '../../platform/host/server-folder.js';
import { need } from '../../platform/host/set-up.js';
import { SEARCH_ATTRIBUTE_NAMES } from '../../platform/search-attributes.js';

type Port = 'grpc' | 'http' | 'ui';

export interface EmbeddedTemporal extends ChildServer<Port> {
  /** host:port, with the namespace `default`. */
  address: string;
  uiUrl: string;
}

/** As shipped, the dev server polls its queues so seldom that each activity waits about 90 ms. */
export const TUNING = [
  'history.transferProcessorMaxPollRPS=2000',
  'history.timerProcessorMaxPollRPS=2000',
  'system.enableActivityEagerExecution=true',
];

export const temporalRequirement: Requirement<string> = {
  id: 'temporal',
  title: 'Temporal',
  find: ({ conda }) =>
    findProgram('temporal', {
      folders: [conda && join(conda, 'bin'), join(homedir(), '.temporalio', 'bin')],
      forServer: true,
    }),
  sources: [
    { via: 'conda', packages: ['temporalio-cli'] },
    { via: 'brew', packages: ['temporal'] },
  ],
  otherwise:
    'Or put the Temporal CLI (https://docs.temporal.io/cli) on PATH, or set TEMPORAL_ADDRESS to a server of your own.',
};

export async function startTemporal(dataDir: string): Promise<EmbeddedTemporal> {
  const program = await need(temporalRequirement);
  const folder = await serverFolder(dataDir, 'temporal');
  const server = await startServer<Port>({
    name: 'temporal',
    dataDir,
    ports: { grpc: 'any', http: 'any', ui: 8233 },
    command: ({ grpc, http, ui }) => ({
      program,
      args: [
        'server',
        'start-dev',
        '--ip',
        LOOPBACK,
        '--port',
        String(grpc),
        '--http-port',
        String(http),
        '--ui-port',
        String(ui),
        '--db-filename',
        join(folder, 'temporal.db'),
        '--sqlite-pragma',
        'journal_mode=WAL',
        ...TUNING.flatMap((setting) => ['--dynamic-config-value', setting]),
        ...SEARCH_ATTRIBUTE_NAMES.flatMap((name) => ['--search-attribute', `${name}=Keyword`]),
      ],
      cwd: folder,
    }),
    // Both, because the UI's usual port may have gone to another Temporal, which would answer in its place.
    isReady: async ({ http, ui }, signal) => (await hasAttributes(http, signal)) && hasAttributes(ui, signal),
  });
  return { ...server, address: `${LOOPBACK}:${server.ports.grpc}`, uiUrl: `http://${LOOPBACK}:${server.ports.ui}` };
}

/** The ports open before the attributes are registered, and a workflow that names an unknown one is refused. */
async function hasAttributes(port: number, signal: AbortSignal): Promise<boolean> {
  const response = await fetch(`http://${LOOPBACK}:${port}/api/v1/namespaces/default/search-attributes`, { signal });
  const { customAttributes = {} } = (await response.json()) as { customAttributes?: Record<string, string> };
  return SEARCH_ATTRIBUTE_NAMES.every((name) => name in customAttributes);
}
