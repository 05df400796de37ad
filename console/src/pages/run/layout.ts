import { Graph, layout } from '@dagrejs/dagre';
import type { Edge, Node } from '@xyflow/react';
import type { Preview } from '../../api/client';

/** More boxes than this are slow to lay out, and cannot be read. */
const MOST_NODES = 150;
const BOX = { width: 192, height: 46 };

export interface Layout {
  /** Each box is a whole module. */
  isByModule: boolean;
  nodes: Node[];
  edges: Edge[];
  height: number;
}

type Parts = Preview['graph'];

/** The arrows between boxes. Joins are not drawn, and neither is an arrow that a longer way already implies. */
function arrowsOf(parts: Parts, boxes: ReadonlySet<string>): Edge[] {
  const before = new Map<string, Set<string>>();
  const arrows: Edge[] = [];
  const earlier = (ids: Iterable<string>): string[] => [...ids].flatMap((id) => [...(before.get(id) ?? [])]);
  for (const { id: target, depends_on } of parts) {
    const all = new Set([...depends_on.filter((id) => boxes.has(id)), ...earlier(depends_on)]);
    before.set(target, all);
    if (!boxes.has(target)) continue;
    const implied = new Set(earlier(all));
    for (const source of all) if (!implied.has(source)) arrows.push({ id: `${source}>${target}`, source, target });
  }
  return arrows;
}

/** A box for each step and each for_each; in a large plan, for each module; undefined if even those are too many. */
export function layOut({ graph, manifest }: Preview): Layout | undefined {
  const names = new Set(manifest.steps.map(({ id, group }) => group ?? id));
  const isByModule = names.size > MOST_NODES;
  const boxes = isByModule ? new Set(manifest.steps.map(({ module }) => module)) : names;
  if (boxes.size === 0 || boxes.size > MOST_NODES) return undefined;
  const edges = arrowsOf(isByModule ? manifest.modules : graph, boxes);

  const drawing = new Graph().setGraph({ nodesep: 16, ranksep: 32 });
  for (const id of boxes) drawing.setNode(id, { ...BOX });
  for (const { source, target } of edges) drawing.setEdge(source, target, {});
  layout(drawing);
  const nodes = [...boxes].map((id) => {
    const { x, y } = drawing.node(id) as { x: number; y: number };
    return { id, type: 'box', data: {}, ...BOX, position: { x: x - BOX.width / 2, y: y - BOX.height / 2 } };
  });
  return { isByModule, nodes, edges, height: Math.max(...nodes.map(({ position }) => position.y)) + BOX.height };
}
