import type { Tool } from '../domain/tool.js';
import type { Registry } from './registry.js';
import { serverView, toolsIn, type ServerView } from './server-view.js';

export interface Surveyed {
  server: ServerView;
  tools: Tool[];
}

export interface SurveyRequest {
  /** Without one, every server, as a tenant that may use it sees it. */
  tenant?: string;
  /** Without them, all. */
  names?: readonly string[];
  patienceMs: number;
}

/** Asks the servers all at once, so that the slowest sets the time, and not their sum. */
export function survey(registry: Registry, { tenant, names, patienceMs }: SurveyRequest): Promise<Surveyed[]> {
  const usable = tenant === undefined ? undefined : registry.serversOf(tenant);
  const servers = registry
    .definitions()
    .filter(({ name }) => [usable, names].every((list) => list?.includes(name) ?? true));
  return Promise.all(
    servers.map(async (server) => {
      const report = await registry.inspect(tenant ?? server.settings.tenants?.[0] ?? 'default', server, {
        patienceMs,
      });
      return { server: serverView(server, report), tools: toolsIn(report) };
    }),
  );
}
