import type { ServerOffer, Toolbox } from '../domain/tool.js';
import { suggestion } from '../domain/wording.js';
import type { Config } from '../platform/config/load-config.js';
import { Variables } from '../platform/config/variables.js';
import { within } from '../platform/timers.js';
import type { InProcessServer } from './built-in-endpoint.js';
import { defineServers } from './define-servers.js';
import { ServerLink, type Reached, type ServerDefinition } from './server-link.js';

/** A list older than this is read again even without a change notice. */
export const LIST_LIFE_MS = 30_000;
/** How long a request waits for a server that is slow to start. It goes on starting. */
const PLANNING_PATIENCE_MS = 20_000;

/** The MCP servers, and what each tenant may use of them. It knows no plan. */
export class Registry {
  private readonly servers: ReadonlyMap<string, ServerDefinition>;
  private readonly links = new Map<string, ServerLink>();

  constructor(
    private readonly config: Config,
    builtIn: readonly InProcessServer[],
  ) {
    this.servers = defineServers(config.file.mcpServers, builtIn);
  }

  serversOf(tenant: string): string[] {
    const usable = ({ settings }: ServerDefinition): boolean =>
      !settings.disabled && (settings.tenants?.includes(tenant) ?? true);
    return [...this.servers.values()].filter(usable).map(({ name }) => name);
  }

  isBuiltIn(server: string): boolean {
    return this.servers.get(server)?.inProcess !== undefined;
  }

  /** Where the server's credentials come from, never what they are. */
  credentialsOf(server: string): string[] {
    const { command, args, env, url, headers, settings } = this.servers.get(server)?.settings ?? {};
    return [...new Set(Variables.namedIn(JSON.stringify([command, args, env, url, headers, settings])))];
  }

  /** What these servers offer the tenant. `afresh` reads every list again. */
  async toolbox(tenant: string, servers: Iterable<string>, { afresh = false } = {}): Promise<Toolbox> {
    const since = performance.now() - (afresh ? 0 : LIST_LIFE_MS);
    const offers = [...new Set(servers)].map(async (name): Promise<[string, ServerOffer]> => {
      const reached = await within(PLANNING_PATIENCE_MS, this.reach(tenant, name, since));
      if (reached?.status === 'available') return [name, { status: 'available', tools: reached.tools }];
      return [
        name,
        reached ?? { status: 'unavailable', reason: `the server "${name}" has not answered yet; try again` },
      ];
    });
    return new Map(await Promise.all(offers));
  }

  /** The connection, through which tools can be called. Only `calls/` may ask for it. */
  async reach(tenant: string, name: string, since: number): Promise<Reached> {
    const usable = this.serversOf(tenant);
    const server = this.servers.get(name);
    if (!server || !usable.includes(name)) {
      return {
        status: 'not_configured',
        reason: `there is no server "${name}" under mcpServers for this tenant${suggestion(name, usable)}`,
      };
    }
    // A connection serves one tenant, because a server may keep what it is told.
    const key = JSON.stringify([tenant, name]);
    const link = this.links.get(key) ?? new ServerLink(server, this.config);
    this.links.set(key, link);
    return link.reach(since);
  }

  async stop(): Promise<void> {
    await Promise.all([...this.links.values()].map((link) => link.close()));
  }
}
