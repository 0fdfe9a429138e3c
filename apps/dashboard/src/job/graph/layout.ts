import { Graph, layout } from '@dagrejs/dagre';
import type { VertexView } from '@millrace/protocol/client';

export type Direction = 'LR' | 'TB';

export const VERTEX_SIZE = { width: 288, height: 200 };

export interface Layout {
  /** The top left corner of each vertex, in the order given. */
  readonly positions: readonly { readonly x: number; readonly y: number }[];
  readonly width: number;
  readonly height: number;
}

export function layOut(vertices: readonly VertexView[], direction: Direction): Layout {
  const graph = new Graph();
  // A row needs room between vertices for the width of an edge's label, and a column only for its height.
  graph.setGraph({ rankdir: direction, ranksep: direction === 'LR' ? 124 : 72, nodesep: 32 });
  const centres = vertices.map(() => ({ ...VERTEX_SIZE, x: 0, y: 0 }));
  vertices.forEach(({ id, inputs }, index) => {
    graph.setNode(id, centres[index]);
    for (const input of inputs) graph.setEdge(input.id, id, {});
  });
  layout(graph);
  return {
    positions: centres.map(({ x, y, width, height }) => ({ x: x - width / 2, y: y - height / 2 })),
    width: Math.max(...centres.map(({ x, width }) => x + width / 2)),
    height: Math.max(...centres.map(({ y, height }) => y + height / 2)),
  };
}
