import type { DataStream } from '@millrace/api';
import { isBefore } from './elements.ts';
import type { Graph } from './graph.ts';

/** Edges count in both directions. A component goes by its least id. */
export function connectedComponents<Id, V, E>(graph: Graph<Id, V, E>): DataStream<{ id: Id; component: Id }> {
  const labelled = graph
    .mapEdges(() => undefined)
    .undirected()
    .mapVertices(({ id }) => id)
    .iterateVertices<Id>({
      maxRounds: Number.MAX_SAFE_INTEGER,
      send: ({ value }, { to }) => (isBefore(value, to) ? value : undefined),
      combine: (a, b) => (isBefore(b, a) ? b : a),
      update: ({ value }, [least]) => (isBefore(least, value) ? least : undefined),
    });
  return labelled.vertices.map(({ id, value }) => ({ id, component: value }));
}
