import type { DataStream } from '@millrace/api';
import { isBefore } from './elements.ts';
import { type Graph, graphOf } from './graph.ts';

/** Each set of three vertices that are all joined, once. Direction and repeated edges do not count. */
export function triangles<Id, V, E>(graph: Graph<Id, V, E>): DataStream<[Id, Id, Id]> {
  const ordered = graph.edges.map(({ from, to }) => (isBefore(to, from) ? { from: to, to: from } : { from, to }));
  const simple = graphOf(ordered).simple();
  // From its end with fewer edges. Then no vertex has many, and the pairs of them stay few even around a hub.
  const outward = simple
    .joinVertices(simple.degrees(), (_, [degree]) => degree.in + degree.out)
    .triplets()
    .map(({ from, to }) => (from.value <= to.value ? { from: from.id, to: to.id } : { from: to.id, to: from.id }));
  const wedges = outward.groupBy('from').reduceGroup(function* (edges, apex) {
    const ends = Array.from(edges, ({ to }) => to);
    for (const a of ends) for (const b of ends) if (isBefore(a, b)) yield [apex, a, b] as [Id, Id, Id];
  });
  return wedges
    .groupBy(([, a, b]) => [a, b])
    .join(
      simple.edges.groupBy(({ from, to }) => [from, to]),
      (wedge) => wedge,
    );
}

/** How many triangles each vertex is in. */
export function triangleCounts<Id, V, E>(graph: Graph<Id, V, E>): DataStream<{ id: Id; triangles: number }> {
  return triangles(graph)
    .flatMap((corners) => corners.map((id) => ({ id, triangles: 1 })))
    .union(graph.vertices.map(({ id }) => ({ id, triangles: 0 })))
    .groupBy('id')
    .sum('triangles');
}
