import type { Notice } from '../domain/manifest/manifest.js';
import type { ServerOffer, Toolbox } from '../domain/tool.js';
import type { Registry } from '../registry/registry.js';

/**
 * Keeps a plan's calls that need a data folder with one folder that has a worker. Each API would otherwise name its
 * own: an approval would meet another digest, and an undo would find nothing to take back, and succeed.
 */
export class PlanHost {
  private served?: string[];

  constructor(
    private readonly registry: Pick<Registry, 'hostQueue' | 'needsHost' | 'servedHosts'>,
    /** A plan that has not run has left nothing in its folder, and so may move when that loses its workers. */
    private readonly hasRun: boolean,
    /** Undefined until the plan first meets such a tool. */
    public queue?: string,
  ) {}

  async bind(toolbox: Toolbox): Promise<Toolbox> {
    const bound = new Map<string, ServerOffer>(toolbox);
    for (const [server, offer] of toolbox) {
      if (offer.status !== 'available' || !this.registry.needsHost(server)) continue;
      const task_queue = await this.place();
      const tools = new Map([...offer.tools].map(([name, tool]) => [name, { ...tool, task_queue }]));
      bound.set(server, { ...offer, tools });
    }
    return bound;
  }

  /** For an approver, where one of these calls would wait for a worker that is not there. */
  warnings(calls: readonly { task_queue?: string }[]): Notice[] {
    const { queue, served } = this;
    if (!queue || !served || served.includes(queue) || !calls.some(({ task_queue }) => task_queue === queue)) return [];
    const message = `Some steps need the data folder of the task queue "${queue}", which has no worker now, and will wait for one. Run \`launchgate worker\` with that folder as its --data-dir.`;
    return [{ code: 'no_worker', message }];
  }

  private async place(): Promise<string | undefined> {
    const served = (this.served ??= await this.registry.servedHosts());
    const stays = this.queue !== undefined && (this.hasRun || served.includes(this.queue));
    if (!stays) this.queue = served[0] ?? this.queue ?? this.registry.hostQueue;
    return this.queue;
  }
}
