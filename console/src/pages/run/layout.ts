import { Graph, layout } from '@dagrejs/dagre';
import type { Edge, Node } from '@xyflow/react';
import type { Preview } from '../../api/client';

/** More boxes than this are slow to lay out, and cannot be read. */
const MOST_NODES = 150;
const BOX = { width: 208, height: 46 };
const JOIN = { width: 6, height: 6 };

export interface Layout {
  /** Each box is a whole module. */
  isByModule: boolean;
  nodes: Node[];
  edges: Edge[];
  height: number;
}

/** A box for each step and each for_each; in a large plan, for each module; undefined if even those are too many. */
export function layOut({ graph, manifest }: Preview): Layout | undefined {
  const isByModule = graph.length > MOST_NODES;
  const parts = isByModule ? manifest.modules : graph;
  if (parts.length === 0 || parts.length > MOST_NODES) return undefined;
  const names = new Set(manifest.steps.map(({ id, group }) => group ?? id));
  const sizeOf = (id: string): typeof BOX => (isByModule || names.has(id) ? BOX : JOIN);
  const ids = new Set(parts.map(({ id }) => id));
  const edges = parts.flatMap(({ id: target, depends_on }) =>
    depends_on.filter((source) => ids.has(source)).map((source) => ({ id: `${source}>${target}`, source, target })),
  );

  const drawing = new Graph().setGraph({ nodesep: 16, ranksep: 26 });
  for (const id of ids) drawing.setNode(id, { ...sizeOf(id) });
  for (const { source, target } of edges) drawing.setEdge(source, target, {});
  layout(drawing);
  const nodes = [...ids].map((id) => {
    const { x, y } = drawing.node(id) as { x: number; y: number };
    const size = sizeOf(id);
    return {
      id,
      type: size === BOX ? 'box' : 'join',
      data: {},
      ...size,
      position: { x: x - size.width / 2, y: y - size.height / 2 },
    };
  });
  return { isByModule, nodes, edges, height: Math.max(...nodes.map(({ position }) => position.y)) + BOX.height };
}
