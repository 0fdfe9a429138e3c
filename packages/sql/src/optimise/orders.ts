import { distanceOf } from '../plan/frames.ts';
import type { Match } from '../plan/match.ts';
import { hasFrame, obstacleToStreaming, type Over, overMode, type Sort, streamingOrder } from '../plan/orders.ts';
import { propertiesOf } from '../plan/properties.ts';
import { projected, type Relation } from '../plan/relation.ts';
import { SqlError } from '../sql-error.ts';
import { isTimestamp } from '../types/sql-type.ts';
import { asRank, noRows } from './orders-rank.ts';
import type { Rules } from './rules.ts';

export const ORDER_RULES: Rules = {
  rewrite(node) {
    if (node.kind === 'sort') return rewriteSort(node);
    return (node.kind === 'filter' && node.inputs[0].kind === 'over' && asRank(node, node.inputs[0])) || node;
  },
  check(node) {
    if (node.kind === 'sort') checkSort(node);
    if (node.kind === 'over') checkOver(node);
    if (node.kind === 'match') checkMatch(node);
  },
};

function rewriteSort(node: Sort): Relation {
  const { inputs, fields, orderBy, offset, limit, at } = node;
  const { isBounded, isUpdating } = propertiesOf(inputs[0]);
  if (limit === 0) return projected(noRows(inputs[0]), fields);
  if (limit === undefined && offset === 0) return orderBy.length > 0 ? node : projected(inputs[0], fields);
  if (orderBy.length === 0 && !isUpdating) return node;
  if (limit === undefined && orderBy.length > 0)
    return { ...node, orderBy: [], inputs: [{ ...node, offset: 0, fields: inputs[0].fields }] };
  const last = Math.min(offset + (limit ?? Infinity), Number.MAX_SAFE_INTEGER);
  const top = { by: 'ROW_NUMBER', first: offset + 1, last, prefersLater: false } as const;
  const waitsFor = isBounded ? 'end' : undefined;
  return { kind: 'rank', inputs, fields, partitionBy: [], orderBy, calls: [], ...top, waitsFor, at };
}

function checkSort({ inputs, orderBy, at }: Sort): void {
  const input = propertiesOf(inputs[0]);
  if (orderBy.length === 0 || input.isBounded || streamingOrder(orderBy, input)) return;
  throw new SqlError(
    input.isUpdating
      ? 'ORDER BY cannot sort rows that keep changing, on input that never ends. Add a LIMIT.'
      : 'On input that never ends, ORDER BY must begin with a time attribute, ascending, or have a LIMIT.',
    at,
  );
}

function checkOver(node: Over): void {
  if (node.calls.some(hasFrame)) for (const bound of [node.frame.start, node.frame.end]) distanceOf(bound, node);
  if (overMode(node, propertiesOf(node.inputs[0])) !== 'changing') return;
  const obstacle = node.orderBy.length === 0 ? 'a window with no ORDER BY' : obstacleToStreaming(node);
  if (obstacle === undefined) return;
  throw new SqlError(
    `OVER cannot have ${obstacle} on input that never ends. Order it by time, with a frame that ends at the CURRENT ROW.`,
    node.at,
  );
}

function checkMatch({ inputs, orderBy, at }: Match): void {
  const input = propertiesOf(inputs[0]);
  if (input.isUpdating) throw new SqlError('MATCH_RECOGNIZE cannot read rows that are updated or deleted.', at);
  const [{ column, descending }] = orderBy;
  if (streamingOrder(orderBy, input) || (input.isBounded && isTimestamp(column.type) && !descending)) return;
  const time = input.isBounded ? 'a timestamp' : 'a time attribute';
  throw new SqlError(`The ORDER BY of MATCH_RECOGNIZE must begin with ${time}, ascending.`, at);
}
