import { inspect } from 'node:util';
import type { DataStream } from '@millrace/api';
import { requireOptions, UsageError } from '@millrace/core';
import { type Weight, weightOf } from './elements.ts';
import type { Graph } from './graph.ts';

export interface PageRankOptions<Id, E> {
  /** The chance of following an edge, not jumping. Default 0.85. */
  readonly damping?: number;
  /** It stops when a round has changed the ranks by less than this, all together. Default 1e-6. */
  readonly tolerance?: number;
  /** Default 200. */
  readonly maxRounds?: number;
  /** Default 1 for each edge. */
  readonly weight?: Weight<Id, E>;
}

/** Within the loop ranks average 1, so that the first round needs no count. `out` is the weight of its edges. */
interface Page<Id> {
  readonly id: Id;
  readonly rank: number;
  readonly out: number;
}

/** The ranks add up to 1. A vertex with no edge out gives its rank to all. */
export function pageRank<Id, V, E>(
  graph: Graph<Id, V, E>,
  options: PageRankOptions<Id, E> = {},
): DataStream<{ id: Id; rank: number }> {
  requireOptions(options, ['damping', 'tolerance', 'maxRounds', 'weight'], 'pageRank');
  const { damping = 0.85, tolerance = 1e-6, maxRounds = 200, weight } = options;
  for (const [name, value] of Object.entries({ damping, tolerance }))
    if (!(value >= 0 && value <= 1)) throw new UsageError(`${name} must be from 0 to 1, not ${inspect(value)}`);

  const links = graph.mapEdges((edge) => weightOf(edge, weight)).edges.filter(({ value }) => value > 0);
  const first = graph.vertices
    .map(({ id }): Page<Id> => ({ id, rank: 1, out: 0 }))
    .union(links.map(({ from, value }) => ({ id: from, rank: 0, out: value })))
    .groupBy('id')
    .reduce((a, b) => ({ id: a.id, rank: a.rank + b.rank, out: a.out + b.out }));

  const last = first.iterateBulk({ maxRounds }, (pages) => {
    const gains = pages
      .groupBy('id')
      .join(links.groupBy('from'), ({ rank, out }, { to, value }) => ({ id: to, gain: (rank * value) / out }))
      .groupBy('id')
      .sum('gain');
    const moved = pages
      .groupBy('id')
      .join(gains.groupBy('id'), ({ id, rank, out }, gained) => ({ id, rank, out, gain: gained?.gain ?? 0 }), {
        outer: 'left',
      })
      .withBroadcast(meanOf(pages.map(({ rank, out }) => (out === 0 ? rank : 0))))
      .map(({ id, rank: before, out, gain }, [stranded]) => {
        const rank = 1 - damping + damping * (gain + stranded.mean);
        return { id, rank, out, change: Math.abs(rank - before) };
      });
    return {
      next: moved.map(({ id, rank, out }) => ({ id, rank, out })),
      continueWhile: meanOf(moved.map(({ change }) => change)).filter(({ mean }) => mean >= tolerance),
    };
  });
  return last
    .withBroadcast(meanOf(first.map(({ rank }) => rank)))
    .map(({ id, rank }, [{ count }]) => ({ id, rank: rank / count }));
}

function meanOf(numbers: DataStream<number>): DataStream<{ mean: number; count: number }> {
  return numbers
    .map((sum) => ({ sum, count: 1 }))
    .groupAll()
    .reduce((a, b) => ({ sum: a.sum + b.sum, count: a.count + b.count }))
    .map(({ sum, count }) => ({ mean: sum / count, count }));
}
