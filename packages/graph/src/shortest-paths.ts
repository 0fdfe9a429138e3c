import { inspect } from 'node:util';
import type { DataStream } from '@millrace/api';
import { keysEqual, requireOptions, UsageError } from '@millrace/core';
import { isBefore, type Weight, weightOf } from './elements.ts';
import type { Graph } from './graph.ts';

interface Route<Id> {
  /** Infinity if there is no way. */
  readonly distance: number;
  /** The vertex before it on a shortest path. */
  readonly previous: Id | undefined;
}

/** From `source` along the edges' direction. Without `weight`, each edge counts 1. */
export function shortestPaths<Id, V, E>(
  graph: Graph<Id, V, E>,
  source: Id,
  options: { readonly weight?: Weight<Id, E> } = {},
): DataStream<Route<Id> & { id: Id }> {
  requireOptions(options, ['weight'], 'shortestPaths');
  const start = graph
    .mapEdges((edge) => weightOf(edge, options.weight))
    .mapVertices(({ id }): Route<Id> => ({ distance: keysEqual(id, source) ? 0 : Infinity, previous: undefined }));
  const found = start.vertices.filter(({ value }) => value.distance === 0).map(({ id }) => id);
  // `create` is called even with no records, as in an empty graph.
  found.withBroadcast(found).aggregatePartition({
    create({ length }) {
      if (length === 0) throw new UsageError(`shortestPaths starts at ${inspect(source)}, which is not in the graph`);
      return null;
    },
    add: () => null,
  });
  const reached = start.iterateVertices<Route<Id>>({
    maxRounds: Number.MAX_SAFE_INTEGER,
    send: ({ id, value: { distance } }, edge) =>
      distance < Infinity ? { distance: distance + edge.value, previous: id } : undefined,
    combine: (a, b) =>
      b.distance < a.distance || (b.distance === a.distance && isBefore(b.previous, a.previous)) ? b : a,
    update: ({ value }, [offer]) => (offer.distance < value.distance ? offer : undefined),
  });
  return reached.vertices.map(({ id, value }) => ({ id, ...value }));
}
