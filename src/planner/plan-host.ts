import type { ServerOffer, Tool, Toolbox } from '../domain/tool.js';

/**
 * Keeps a plan's calls that need a data folder with one folder. Each API would otherwise name its own: an approval
 * would meet another digest, and an undo would find nothing to take back, and succeed.
 */
export class PlanHost {
  constructor(
    /** The queues that the configuration names. Any other is a data folder's. */
    private readonly named: readonly string[],
    /** Undefined until the plan first meets such a tool. */
    public queue?: string,
  ) {}

  bind(toolbox: Toolbox): Toolbox {
    return new Map<string, ServerOffer>(
      [...toolbox].map(([server, offer]) => {
        if (offer.status !== 'available') return [server, offer];
        return [
          server,
          { ...offer, tools: new Map([...offer.tools].map(([name, tool]) => [name, this.placed(tool)])) },
        ];
      }),
    );
  }

  private placed(tool: Tool): Tool {
    if (tool.task_queue === undefined || this.named.includes(tool.task_queue)) return tool;
    return { ...tool, task_queue: (this.queue ??= tool.task_queue) };
  }
}
