import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { itemsOf, useSignedIn, type Schemas } from '../../api/client';

export type Server = Schemas['Server'];
export type Tool = Schemas['Tool'];

/** The service looks again this often. */
const RECHECK_MS = 30_000;

export const TRANSPORTS: Record<Server['transport'], string> = {
  stdio: 'Standard I/O',
  http: 'Streamable HTTP',
  sse: 'HTTP with SSE',
  websocket: 'WebSocket',
  built_in: 'Built in',
};

async function all<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const read: Item[] = [];
  for await (const item of items) read.push(item);
  return read;
}

/** All of them, or the one that is named. */
export function useServers(server?: string): UseQueryResult<Server[]> {
  const { http } = useSignedIn().launchgate;
  return useQuery({
    queryKey: ['servers', server],
    queryFn: () => all(itemsOf((cursor) => http.GET('/v1/servers', { params: { query: { server, cursor } } }))),
    refetchInterval: RECHECK_MS,
  });
}

export function useTools(server?: string): UseQueryResult<Tool[]> {
  const { http } = useSignedIn().launchgate;
  return useQuery({
    queryKey: ['server-tools', server],
    queryFn: () => all(itemsOf((cursor) => http.GET('/v1/tools', { params: { query: { server, cursor } } }))),
  });
}
