import type { DueStep } from '../src/domain/run/messages.js';

/** The steps that a workflow knows to be due, and those that it has dispatched. It can always be rebuilt from the rows. */
export class Agenda {
  readonly inFlight = new Map<string, string>();
  private readonly waiting = new Map<string, { step: DueStep; at: number }>();

  get size(): number {
    return this.inFlight.size + this.waiting.size;
  }

  add(steps: readonly DueStep[], now: number): void {
    for (const step of steps)
      if (!this.inFlight.has(step.id)) this.waiting.set(step.id, { step, at: now + (step.wait_ms ?? 0) });
  }

  forgetWaiting(): void {
    this.waiting.clear();
  }

  /** Moves due steps into flight, up to `most` there in all. */
  take(most: number, now: number): DueStep[] {
    const taken: DueStep[] = [];
    for (const [id, { step, at }] of this.waiting) {
      if (this.inFlight.size >= most) break;
      if (at > now) continue;
      this.waiting.delete(id);
      this.inFlight.set(id, step.title);
      taken.push(step);
    }
    return taken;
  }

  /** Whether all that there is to do is one quick step, which is due. */
  isForQuickLane(now: number): boolean {
    const [only] = this.waiting.values();
    return this.size === 1 && only?.step.is_quick === true && only.at <= now;
  }

  /** When the next waiting step is due; Infinity if none waits. */
  nextAt(): number {
    let next = Infinity;
    for (const { at } of this.waiting.values()) next = Math.min(next, at);
    return next;
  }
}
