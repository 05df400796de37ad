import type { Worker } from 'node:worker_threads';
import type { D2, Diagram } from '@terrastruct/d2';
import pLimit from 'p-limit';
import { z } from 'zod';
import { sourceFaults } from './check-source.js';
import { isInert } from './check-svg.js';
import { assertFits } from './graph.js';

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

/** The package starts a thread, and offers no way to end it. */
type Loaded = D2 & { worker: Worker; ready: Promise<void> };

const MOST_SOURCE = 50_000;
const MOST_SVG = 2_000_000;
const START_MS = 60_000;
const LAYOUT_MS = 30_000;
/** The engine takes some 400 MB, which a process that is not drawing gives back. */
const IDLE_MS = 600_000;

const D2Errors = z.array(z.object({ errmsg: z.string() }));

/** D2's layout engine, as WebAssembly on a thread of its own. It starts when first needed, and draws one picture at a time. */
export class Engine {
  private readonly oneAtATime = pLimit(1);
  private loaded?: Loaded;
  private idle?: NodeJS.Timeout;

  constructor(private readonly layoutMs = LAYOUT_MS) {}

  async render(source: string, signal?: AbortSignal): Promise<Picture> {
    if (source.length > MOST_SOURCE) throw new Error(`A diagram may have ${MOST_SOURCE} characters of D2. Split it.`);
    const faults = sourceFaults(source);
    if (faults.length > 0) throw new Error(`The D2 cannot be drawn:\n${faults.join('\n')}`);
    return this.oneAtATime(async () => {
      signal?.throwIfAborted();
      clearTimeout(this.idle);
      try {
        const d2 = await this.inTime('Starting the layout engine', START_MS, this.load());
        return await this.inTime('The layout', this.layoutMs, draw(d2, source));
      } finally {
        this.idle = setTimeout(() => void this.stop(), IDLE_MS).unref();
      }
    });
  }

  async stop(): Promise<void> {
    const { loaded } = this;
    this.loaded = undefined;
    await loaded?.worker.terminate();
  }

  private async load(): Promise<Loaded> {
    if (this.loaded) return this.loaded;
    const { D2 } = await import('@terrastruct/d2');
    const d2 = new D2() as Loaded;
    await d2.ready;
    d2.worker.unref();
    d2.worker.once('exit', () => this.loaded === d2 && (this.loaded = undefined));
    return (this.loaded = d2);
  }

  /** A layout cannot be interrupted, so one that is late, or has crashed the engine, ends the thread. */
  private async inTime<T>(what: string, ms: number, work: Promise<T>): Promise<T> {
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new EngineFailure(`${what} took more than ${ms / 1000} s.`)), ms);
    });
    try {
      return await Promise.race([work, late]);
    } catch (error) {
      if (error instanceof EngineFailure) await this.stop();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }
}

class EngineFailure extends Error {}

async function draw(d2: D2, source: string): Promise<Picture> {
  const { diagram, renderOptions } = await d2
    .compile({ fs: { index: source }, options: { layout: 'elk', pad: 24 } })
    .catch(explain);
  if ([diagram.layers, diagram.scenarios, diagram.steps].some((boards) => boards?.length))
    throw new Error('The D2 has layers, scenarios or steps, and only one board can be drawn. Send each by itself.');
  const parts = partsOf(diagram);
  if (parts.nodes.length === 0) throw new Error('The D2 has no node to draw.');
  assertFits({ nodes: parts.nodes.length, arrows: parts.arrows.length });
  const svg = await d2.render(diagram, { ...renderOptions, noXMLTag: true }).catch(explain);
  if (svg.length > MOST_SVG) throw new Error('The picture would be larger than 2 MB. Make the diagram smaller.');
  const classes = [...diagram.shapes, ...diagram.connections].flatMap((part) => part.classes ?? []);
  if (!isInert(svg) || classes.some((name) => /[^\p{L}\d _-]/u.test(name)))
    throw new Error('The picture would hold a link, an image or markup, which are not allowed.');
  return { source, svg, parts };
}

function partsOf({ shapes, connections }: Diagram): Parts {
  const keys = new Set(shapes.map(({ id }) => id));
  return {
    nodes: shapes.map((shape) => ({ key: shape.id, label: 'label' in shape ? shape.label : '', shape: shape.type })),
    // The lifelines of a sequence diagram are connections that end in no shape.
    arrows: connections
      .filter(({ dst }) => keys.has(dst))
      .map(({ id, src, dst, label }) => ({ key: id, from: src, to: dst, label })),
  };
}

/** D2 reports faults in its input as a JSON list. Anything else is a fault of its own. */
function explain({ message }: Error): never {
  const errors = message.startsWith('[{') ? D2Errors.safeParse(JSON.parse(message)).data : undefined;
  if (!errors) throw new EngineFailure(`The layout failed: ${message.slice(0, 300)}`);
  const faults = errors.slice(0, 10).map(({ errmsg }) => errmsg.replace(/^index:(\d+):(\d+)/, 'line $1, column $2'));
  throw new Error(`The D2 cannot be drawn:\n${faults.join('\n')}`);
}
