import { setTimeout as sleep } from 'node:timers/promises';
import { Random } from './random.js';

/** Dealt in a new order each time round, so that even a short run meets every kind. */
export const DECK = ['worker', 'worker', 'tools', 'postgres', 'temporal', 'api'].flatMap((target) => [
  { target, kind: 'kill' },
  { target, kind: 'pause' },
]);

const MOST_AT_ONCE = 3;
/** Past a step's timeout, and for a worker sometimes past its heartbeat's, so that it wakes to find itself replaced. */
const PAUSE_MS = { short: [200, 2500], long: [4500, 6000], replaced: [11_000, 13_000] };

/** Kills and pauses the parts of a stack, each time while a call is open at the tool server. */
export class Faults {
  /** `calls`: those that were open both just before and just after it struck; for a worker, its own. */
  struck = [];
  /** How long no worker and no tool server has been paused, in all. Only then does a call on its way move. */
  #awakeMs = 0;
  #awakeSince = Date.now();
  #paused = 0;
  #outages = new Map();

  constructor(stack, { seed, deck, wipeEvery }, signal) {
    Object.assign(this, { stack, deck, wipeEvery, signal, random: new Random(seed, 'faults') });
  }

  get hits() {
    return this.struck.filter(({ calls }) => calls.length > 0).length;
  }

  awakeMs() {
    return this.#awakeMs + (this.#paused > 0 ? 0 : Date.now() - this.#awakeSince);
  }

  /** Strikes whenever `isDue()` until `isEnough()`, and resolves once every part is back. */
  async run(isDue, isEnough) {
    const isOver = () => isEnough() || this.signal.aborted || this.failure;
    let temporalKills = 0;
    while (!isOver()) {
      for (const { target, kind, afterEffect } of this.random.shuffled(this.deck)) {
        const wipes = target === 'temporal' && kind === 'kill' && temporalKills++ % this.wipeEvery === 0;
        const fault = { target, kind: wipes ? 'wipe' : kind, ms: this.#length(target, kind) };
        await sleep(this.random.between(100, 700));
        let aim;
        while (!isOver() && !(aim = isDue() && this.#aim(target, afterEffect))) await sleep(25);
        if (!aim) break;
        const outage = this.#strike(aim, fault)
          .catch((error) => (this.failure = error))
          .finally(() => this.#outages.delete(aim.part));
        this.#outages.set(aim.part, outage);
      }
    }
    await Promise.all(this.#outages.values());
    if (this.failure) throw this.failure;
  }

  #length(target, kind) {
    const isLong = kind === 'pause' && this.random.oneIn(4);
    return this.random.between(...PAUSE_MS[isLong ? (target === 'worker' ? 'replaced' : 'long') : 'short']);
  }

  /** A part of this kind that is up, and the calls that a fault there would hit now. `afterEffect` waits for the worst moment. */
  #aim(target, afterEffect) {
    const { stack } = this;
    if (this.#outages.size >= MOST_AT_ONCE || this.#outages.has(stack.tools)) return undefined;
    const open = stack.ledger.openCalls();
    if (afterEffect && !open.some(({ effectAt }) => effectAt)) return undefined;
    return (target === 'worker' ? stack.workers : [stack[target]])
      .filter((part) => !this.#outages.has(part))
      .map((part) => ({ part, calls: open.filter(({ caller }) => target !== 'worker' || caller === part.name) }))
      .find(({ calls }) => calls.length > 0);
  }

  async #strike({ part, calls }, { target, kind, ms }) {
    const holdsCalls = kind === 'pause' && (target === 'worker' || target === 'tools');
    if (holdsCalls) this.#countPaused(1);
    const at = Date.now();
    await part.signal(kind === 'pause' ? 'SIGSTOP' : 'SIGKILL');
    const stillOpen = this.stack.ledger.openCalls();
    const hit = calls.filter((call) => stillOpen.includes(call)).map(({ call }) => call);
    const fault = { at, part: part.name, target, kind, ms, calls: hit };
    this.struck.push(fault);

    if (kind === 'pause') {
      await sleep(ms);
      await part.signal('SIGCONT');
      if (holdsCalls) this.#countPaused(-1);
    } else {
      await part.kill();
      if (kind === 'wipe') await this.stack.wipeTemporal();
      await sleep(ms / 4);
      await part.start();
    }
    fault.backAt = Date.now();
  }

  #countPaused(change) {
    this.#awakeMs = this.awakeMs();
    this.#awakeSince = Date.now();
    this.#paused += change;
  }
}
