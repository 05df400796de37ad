import type { Logger } from '../platform/log.js';
import type { Stoppable } from '../platform/timers.js';

/** Stops what was started, last first. One that fails to stop does not keep the others running. */
export class Teardown implements Stoppable {
  private readonly parts: Stoppable[] = [];

  constructor(private readonly log: Logger) {}

  add<Part extends Stoppable>(part: Part): Part {
    this.parts.push(part);
    return part;
  }

  async stop(): Promise<void> {
    for (let part = this.parts.pop(); part; part = this.parts.pop()) {
      await part.stop().catch((error: unknown) => this.log.error({ err: error }, 'a part did not stop cleanly'));
    }
  }
}
