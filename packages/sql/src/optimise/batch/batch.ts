// Turns a plan that would stream into one for batch mode, in which no node takes a row back.

import type { SqlContext } from '../../library.ts';
import { isVolatile } from '../../plan/expression.ts';
import { RIGHT } from '../../plan/joins.ts';
import type { Deduplicate, Rank } from '../../plan/orders.ts';
import { propertiesOf } from '../../plan/properties.ts';
import { finalRowsOf, type Relation, type Sink, withInputs } from '../../plan/relation.ts';
import { batchAggregate } from './aggregates.ts';
import { batchJoin } from './joins.ts';

export function inBatchMode(sink: Sink, context: SqlContext): Sink {
  function rewrite(node: Relation): Relation {
    const inputs = node.inputs
      .map(rewrite)
      .map((input, side) => (propertiesOf(input).isUpdating && !takesChanges(node, side) ? finalRowsOf(input) : input));
    return forBatch(withInputs(node, inputs), context);
  }
  return rewrite(sink) as Sink;
}

/** Only a table's own changes are left. They are folded as late as can be, when rows are fewest and narrowest. */
function takesChanges(node: Relation, side: number): boolean {
  if (node.kind === 'temporalJoin') return side === RIGHT;
  if (node.kind === 'project') return !node.expressions.some(isVolatile);
  if (node.kind === 'filter') return !isVolatile(node.condition);
  return node.kind === 'watermark' || node.kind === 'normalise';
}

function forBatch(node: Relation, context: SqlContext): Relation {
  const { fields, at } = node;
  switch (node.kind) {
    case 'aggregate':
      return batchAggregate(node, context);
    case 'windowAggregate': {
      const { inputs, keys, calls, by } = node;
      return by.kind === 'end' ? batchAggregate({ kind: 'aggregate', inputs, fields, keys, calls, at }, context) : node;
    }
    case 'regularJoin':
      return batchJoin(node, context);
    case 'windowJoin': {
      const { ends, ...join } = node;
      const keys = [...node.keys, { columns: ends, matchesNull: false }];
      return batchJoin({ ...join, kind: 'regularJoin', keys }, context);
    }
    case 'sort':
      return node.orderBy.length > 0 ? { ...node, method: 'sort' } : { ...node, method: 'count' };
    case 'over':
      return { ...node, method: 'sort' };
    case 'rank':
      return batchRank(node);
    case 'deduplicate':
      return batchRank(asRank(node));
    default:
      return node;
  }
}

function asRank({ keep, time, ...node }: Deduplicate): Rank {
  const prefersLater = keep === 'last';
  const orderBy = time ? [{ column: time, descending: prefersLater, nullsFirst: !prefersLater }] : [];
  return { ...node, kind: 'rank', orderBy, calls: [], by: 'ROW_NUMBER', first: 1, last: 1, prefersLater };
}

function batchRank(node: Rank): Relation {
  const { inputs, fields, orderBy, first, last, at } = node;
  const onlyCounts = node.by === 'ROW_NUMBER' && node.calls.length === 0;
  if (onlyCounts && node.partitionBy.length === 0 && !node.prefersLater) {
    const method = orderBy.length > 0 ? 'sort' : 'count';
    return { kind: 'sort', inputs, fields, orderBy, offset: first - 1, limit: last - first + 1, method, at };
  }
  return { ...node, waitsFor: undefined, method: onlyCounts && last === 1 ? 'combine, then hash' : 'sort' };
}
