import type { DueStep } from '../src/domain/run/messages.js';

/** The steps that a workflow knows to be due, and those that it has dispatched. It can always be rebuilt from the rows. */
export class Agenda {
  readonly inFlight = new Map<string, string>();
  private readonly waiting = new Map<string, { title: string; at: number }>();

  get size(): number {
    return this.inFlight.size + this.waiting.size;
  }

  add(steps: readonly DueStep[], now: number): void {
    for (const { id, title, wait_ms = 0 } of steps)
      if (!this.inFlight.has(id)) this.waiting.set(id, { title, at: now + wait_ms });
  }

  forgetWaiting(): void {
    this.waiting.clear();
  }

  /** Moves due steps into flight, up to `most` there in all. */
  take(most: number, now: number): { id: string; title: string }[] {
    const taken: { id: string; title: string }[] = [];
    for (const [id, { title, at }] of this.waiting) {
      if (this.inFlight.size >= most) break;
      if (at > now) continue;
      this.waiting.delete(id);
      this.inFlight.set(id, title);
      taken.push({ id, title });
    }
    return taken;
  }

  /** When the next waiting step is due; Infinity if none waits. */
  nextAt(): number {
    let next = Infinity;
    for (const { at } of this.waiting.values()) next = Math.min(next, at);
    return next;
  }
}
