import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { sourceFaults } from './check-source.js';

/** What a picture is made of, under the keys by which D2 styles each. */
export interface Parts {
  nodes: { key: string; label: string; shape: string }[];
  arrows: { key: string; from: string; to: string; label: string }[];
}

export interface Picture {
  source: string;
  svg: string;
  parts: Parts;
}

export type LayoutReply = { picture: Picture } | { fault: string; hasCrashed: boolean };

const MOST_SOURCE = 50_000;
const LAYOUT_MS = 45_000;
const IDLE_MS = 600_000;
/** Optimising D2's WebAssembly triples its start and its memory, and makes it no faster. A page is 64 KiB. */
const NODE_FLAGS = ['--liftoff-only', '--wasm-max-mem-pages=16384', '--max-old-space-size=512'];

/**
 * D2's layout engine, in a process of its own, because a layout can be ended in no other way. It starts when first
 * needed, draws one picture at a time, and ends when it has been idle, or with this process.
 */
export class Engine {
  private readonly oneAtATime = pLimit(1);
  private child?: ChildProcess;
  private idle?: NodeJS.Timeout;

  constructor(private readonly layoutMs = LAYOUT_MS) {}

  async render(source: string, signal?: AbortSignal): Promise<Picture> {
    if (source.length > MOST_SOURCE) throw new Error(`A diagram may have ${MOST_SOURCE} characters of D2. Split it.`);
    const faults = sourceFaults(source);
    if (faults.length > 0) throw new Error(`The D2 cannot be drawn:\n${faults.join('\n')}`);
    return this.oneAtATime(async () => {
      signal?.throwIfAborted();
      clearTimeout(this.idle);
      const reply = await this.ask((this.child ??= this.start()), source);
      this.idle = setTimeout(() => this.stop(), IDLE_MS).unref();
      if ('picture' in reply) return reply.picture;
      if (reply.hasCrashed) this.stop();
      throw new Error(reply.fault);
    });
  }

  stop(): void {
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }

  private start(): ChildProcess {
    const child = fork(new URL('layout-process.js', import.meta.url), {
      execArgv: NODE_FLAGS,
      env: {},
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const forget = (): void => void (this.child === child && (this.child = undefined));
    child.on('exit', forget).on('error', forget).unref();
    child.channel?.unref();
    return child;
  }

  private async ask(child: ChildProcess, source: string): Promise<LayoutReply> {
    const done = new AbortController();
    const { signal } = done;
    const crash = (fault: string): LayoutReply => ({ fault, hasCrashed: true });
    try {
      child.send(source);
      return await Promise.race([
        once(child, 'message', { signal }).then(([reply]) => reply as LayoutReply),
        once(child, 'exit', { signal }).then(() => crash('The layout engine ended. Make the diagram smaller.')),
        sleep(this.layoutMs, crash(`The layout took more than ${this.layoutMs / 1000} s.`), { signal }),
      ]);
    } finally {
      done.abort();
    }
  }
}
