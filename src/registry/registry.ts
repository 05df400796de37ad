import type { DataSource } from 'typeorm';
import type { ServerOffer, Toolbox, Unusable } from '../domain/tool.js';
import { suggestion } from '../domain/wording.js';
import type { Config } from '../platform/config/load-config.js';
import type { Logger } from '../platform/log.js';
import { repeat, type Stoppable } from '../platform/timers.js';
import type { InProcessServer } from './built-in-endpoint.js';
import { defineServers, type ServerDefinition } from './define-servers.js';
import type { Health } from './health.js';
import { takeSlot } from './rate-window.js';
import { ServerLink, variablesOf, type Reached } from './server-link.js';
import { REPORT_EVERY_MS, ServerReports, unpublished, type Report } from './server-reports.js';
import { WorkerHosts } from './worker-hosts.js';

/** A list older than this is read again even without a change notice. */
export const LIST_LIFE_MS = 30_000;
/** How long a plan waits for a server that it needs, and that is slow to start. It goes on starting. */
const PLANNING_PATIENCE_MS = 20_000;
/** How long a list of all servers waits for any one. */
export const LISTING_PATIENCE_MS = 3000;

export interface RegistryOptions {
  /** Absent where tools are only listed. */
  database?: DataSource;
  /** The task queue of the workers that share this process's data folder. */
  hostQueue?: string;
}

export interface Asking {
  /** Reads the list again. */
  afresh?: boolean;
  patienceMs?: number;
}

/** The MCP servers, and what each tenant may use of them. It knows no plan. */
export class Registry {
  private readonly servers: ReadonlyMap<string, ServerDefinition>;
  private readonly links = new Map<string, ServerLink>();
  private readonly servedQueues = new Set<string>();
  private readonly reports?: ServerReports;
  private readonly hosts?: WorkerHosts;
  readonly hostQueue?: string;

  constructor(
    private readonly config: Config,
    builtIn: readonly InProcessServer[],
    private readonly options: RegistryOptions = {},
  ) {
    this.servers = defineServers(config.file.mcpServers, builtIn, options.hostQueue);
    this.reports = options.database && new ServerReports(options.database);
    this.hosts = options.database && new WorkerHosts(options.database);
    this.hostQueue = options.hostQueue;
  }

  /** Every server that is switched on, for any tenant. */
  definitions(): ServerDefinition[] {
    return [...this.servers.values()].filter(({ settings }) => !settings.disabled && settings.tenants?.length !== 0);
  }

  /** Those that declare all of `capabilities`, in the order of the configuration. */
  serversOf(tenant: string, capabilities: readonly string[] = []): string[] {
    return this.definitions()
      .filter(({ settings }) => settings.tenants?.includes(tenant) ?? true)
      .filter(({ settings }) => capabilities.every((capability) => settings.capabilities.includes(capability)))
      .map(({ name }) => name);
  }

  isBuiltIn(server: string): boolean {
    return this.servers.get(server)?.inProcess !== undefined;
  }

  taskQueueOf(server: string): string | undefined {
    return this.servers.get(server)?.taskQueue;
  }

  /** Whether its steps belong with one data folder, since it keeps state there and has no queue of the operator's. */
  needsHost(name: string): boolean {
    const server = this.servers.get(name);
    return server?.inProcess?.keepsHostState === true && server.settings.task_queue === undefined;
  }

  /** The task queues of the data folders that have a worker, the best for a new plan first. */
  async servedHosts(): Promise<string[]> {
    return (await this.hosts?.served(this.hostQueue)) ?? [];
  }

  /** The queues that the configuration names. */
  taskQueues(): string[] {
    return [...new Set(this.definitions().flatMap(({ settings }) => settings.task_queue ?? []))];
  }

  /** Where the server's credentials come from, never what they are. */
  credentialsOf(name: string): string[] {
    const server = this.servers.get(name);
    return server ? variablesOf(server, this.config).map((variable) => variable.name) : [];
  }

  /** What these servers offer the tenant. */
  async toolbox(tenant: string, servers: Iterable<string>, asking: Asking = {}): Promise<Toolbox> {
    const offers = [...new Set(servers)].map(async (name): Promise<[string, ServerOffer]> => {
      const server = this.find(tenant, name);
      return [name, 'status' in server ? server : (await this.report(tenant, server, asking)).offer];
    });
    return new Map(await Promise.all(offers));
  }

  /** For a server of a task queue, the health is as its workers see it. */
  async inspect(tenant: string, server: ServerDefinition, asking: Asking): Promise<Required<Report>> {
    const { offer, health } = await this.report(tenant, server, asking);
    const here = (): Health => this.link(tenant, server).health();
    return { offer, health: health ?? (this.queueElsewhere(server) ? { ...here(), variables: [] } : here()) };
  }

  /** The connection, through which tools can be called. Only `calls/` may ask for it. */
  async reach(tenant: string, name: string, since: number): Promise<Reached> {
    const server = this.find(tenant, name);
    if ('status' in server) return server;
    const queue = this.queueElsewhere(server);
    if (!queue) return this.link(tenant, server).reach(since);
    return {
      status: 'unavailable',
      reason: `only the workers of the task queue "${queue}" reach the server "${name}"`,
    };
  }

  /** 0 if a call may be made now, which then counts; else the time in ms until one may. All tenants share the limit. */
  async takeSlot(_tenant: string, server: string): Promise<number> {
    const limit = this.servers.get(server)?.settings.rate_limit;
    return limit ? takeSlot(this.database, server, limit) : 0;
  }

  /** Counts from 0, for each tenant and rota, across all processes. */
  async takeTurn(tenant: string, rota: string): Promise<number> {
    const [row] = await this.database.query<{ taken: number }[]>(
      `INSERT INTO routing_turns AS t VALUES ($1, $2, 1)
       ON CONFLICT (tenant, rota) DO UPDATE SET taken = t.taken % 2000000000 + 1 RETURNING taken`,
      [tenant, rota],
    );
    return (row?.taken ?? 1) - 1;
  }

  /** Lets this process connect to the servers of these task queues. */
  admit(queues: readonly string[]): void {
    for (const queue of queues) this.servedQueues.add(queue);
  }

  /** For a worker: admits the queues that it polls, and publishes its folder and their servers, each at its own pace. */
  serve(queues: readonly string[], log: Logger): Stoppable {
    this.admit(queues);
    const jobs = this.definitions().flatMap((server) => {
      const { task_queue: queue, tenants } = server.settings;
      if (queue === undefined || !queues.includes(queue)) return [];
      const link = this.link(tenants?.[0] ?? 'default', server);
      let stopWaiting = (): void => undefined;
      const job = repeat(`publishing the tools of "${server.name}"`, REPORT_EVERY_MS, log, async () => {
        const offer = await new Promise<Reached | void>((resolve) => {
          stopWaiting = resolve;
          void link.reach(performance.now()).then(resolve);
        });
        if (offer) await this.reports?.publish(server.name, queue, offer, link.health());
      });
      return [() => (stopWaiting(), job.stop())];
    });
    const { hostQueue, hosts } = this;
    if (hosts && hostQueue && queues.includes(hostQueue)) {
      const job = repeat('announcing this data folder', REPORT_EVERY_MS, log, () => hosts.announce(hostQueue));
      jobs.push(() => job.stop());
    }
    return { stop: async () => void (await Promise.all(jobs.map((stop) => stop()))) };
  }

  async stop(): Promise<void> {
    await Promise.all([...this.links.values()].map((link) => link.close()));
  }

  private get database(): DataSource {
    if (!this.options.database) throw new Error('this registry only lists tools: it has no database');
    return this.options.database;
  }

  private find(tenant: string, name: string): ServerDefinition | Unusable {
    const usable = this.serversOf(tenant);
    const server = this.servers.get(name);
    if (server && usable.includes(name)) return server;
    const reason = `there is no server "${name}" under mcpServers for this tenant${suggestion(name, usable)}`;
    return { status: 'not_configured', reason };
  }

  private async report(tenant: string, server: ServerDefinition, asking: Asking): Promise<Report> {
    const { afresh = false, patienceMs = PLANNING_PATIENCE_MS } = asking;
    const queue = this.queueElsewhere(server);
    if (queue) return this.reports?.read(server.name, queue) ?? { offer: unpublished(server.name, queue) };
    const since = performance.now() - (afresh ? 0 : LIST_LIFE_MS);
    return { offer: await this.link(tenant, server).offer(since, patienceMs) };
  }

  /** The server's task queue, if this process is not one of its workers. */
  private queueElsewhere({ settings: { task_queue } }: ServerDefinition): string | undefined {
    return task_queue !== undefined && !this.servedQueues.has(task_queue) ? task_queue : undefined;
  }

  /** A connection serves one tenant, because a server may keep what it is told. */
  private link(tenant: string, server: ServerDefinition): ServerLink {
    const key = JSON.stringify([tenant, server.name]);
    const link = this.links.get(key) ?? new ServerLink(server, this.config);
    this.links.set(key, link);
    return link;
  }
}
