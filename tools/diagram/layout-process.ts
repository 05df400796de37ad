// The process that `engine.ts` starts. It answers each D2 text with a `LayoutReply`.
import { D2, type Diagram } from '@terrastruct/d2';
import { z } from 'zod';
import { isInert } from './check-svg.js';
import type { LayoutReply, Parts, Picture } from './engine.js';
import { assertFits } from './graph.js';

const MOST_SVG = 2_000_000;
const D2Errors = z.array(z.object({ errmsg: z.string() }));

class Crash extends Error {}

const d2 = new D2();

// An ordinary exit would wait for a layout to end.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
process.on('message', (source: string) => {
  draw(source).then(
    (picture) => reply({ picture }),
    (error: Error) => reply({ fault: error.message, hasCrashed: error instanceof Crash }),
  );
});

function reply(message: LayoutReply): void {
  process.send?.(message);
}

async function draw(source: string): Promise<Picture> {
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
  if (!errors) throw new Crash(`The layout failed: ${message.slice(0, 300)}`);
  const faults = errors.slice(0, 10).map(({ errmsg }) => errmsg.replace(/^index:(\d+):(\d+)/, 'line $1, column $2'));
  throw new Error(`The D2 cannot be drawn:\n${faults.join('\n')}`);
}
