import type { DataStream } from '@millrace/api';
import { canonicalKey, hashKey, requireOptions } from '@millrace/core';
import { isBefore } from './elements.ts';
import type { Graph } from './graph.ts';

/** Finds communities: in the end each vertex has a label that is the most frequent among its neighbours. */
export function labelPropagation<Id, V, E>(
  graph: Graph<Id, V, E>,
  options: { readonly maxRounds?: number } = {},
): DataStream<{ id: Id; label: Id }> {
  requireOptions(options, ['maxRounds'], 'labelPropagation');
  const { edges } = graph
    .mapEdges(() => undefined)
    .undirected()
    .simple();
  const first = graph.vertices.map(({ id }) => ({ id, label: id }));
  return first.iterateBulk({ maxRounds: options.maxRounds ?? 200 }, (labels, loop) => {
    const votes = labels.groupBy('id').join(edges.groupBy('from'), ({ label }, { to }) => ({ id: to, label }));
    const judged = labels
      .groupBy('id')
      .coGroup(votes.groupBy('id'), ([own], others) => [{ ...own, better: betterLabel(own.label, others) }]);
    // Neighbours that change in the same round could swap their labels for ever, so only about half may.
    const mayChange = (id: Id): boolean => (hashKey([id, loop.round]) & 256) === 0;
    return {
      next: judged.map(({ id, label, better }) => ({
        id,
        label: better !== undefined && mayChange(id) ? better : label,
      })),
      continueWhile: judged.filter(({ better }) => better !== undefined),
    };
  });
}

/** The least of the most frequent labels, unless `own` is one of them. */
function betterLabel<Id>(own: Id, votes: Iterable<{ readonly label: Id }>): Id | undefined {
  const counts = new Map<string, number>();
  let best = { label: own, count: 0 };
  for (const { label } of votes) {
    const key = canonicalKey(label);
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    if (count > best.count || (count === best.count && isBefore(label, best.label))) best = { label, count };
  }
  return (counts.get(canonicalKey(own)) ?? 0) === best.count ? undefined : best.label;
}
