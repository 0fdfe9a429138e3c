// The functions of a row's place, for all the rows of a partition.

import type { SqlContext } from '../../library.ts';
import type { AggregateCall } from '../../plan/aggregates.ts';
import { type Expression, type Field, literal } from '../../plan/expression.ts';
import type { Numbering } from '../../plan/orders.ts';
import { INT, NULL } from '../../types/sql-type.ts';
import type { Row } from '../../values/row.ts';
import type { Value } from '../../values/value.ts';
import { Code, columnsOf } from '../code.ts';
import type { Compare } from '../rank/order.ts';

export function placeNumbers(numbering: Numbering, rows: readonly Row[], compare: Compare): number[] {
  const numbers: number[] = [];
  for (let at = 0, number = 0; at < rows.length; at++) {
    if (numbering === 'ROW_NUMBER' || at === 0 || compare(rows[at - 1], rows[at]) !== 0)
      number = numbering === 'DENSE_RANK' ? number + 1 : at + 1;
    numbers.push(number);
  }
  return numbers;
}

export function percentRanks(rows: readonly Row[], compare: Compare): number[] {
  return placeNumbers('RANK', rows, compare).map((rank) => (rank - 1) / Math.max(1, rows.length - 1));
}

export function cumulativeShares(rows: readonly Row[], compare: Compare): number[] {
  const fromEnd = placeNumbers('RANK', rows.toReversed(), compare).reverse();
  return fromEnd.map((rank) => (rows.length - rank + 1) / rows.length);
}

/** The first buckets get the rows that are left over. */
export function bucketNumbers({ length }: readonly Row[], buckets: number): number[] {
  const size = Math.floor(length / buckets);
  const larger = length % buckets;
  return Array.from({ length }, (_, at) =>
    at < larger * (size + 1) ? Math.floor(at / (size + 1)) + 1 : Math.floor((at - larger) / size) + 1,
  );
}

/** The arguments of LAG or LEAD. */
interface Neighbour {
  readonly valueOf: (row: Row) => Value;
  readonly offsetOf: (row: Row) => Value;
  readonly defaultOf: (row: Row) => Value;
}

export function neighbourOf({ args }: AggregateCall, fields: readonly Field[], sql: SqlContext): Neighbour {
  const [valueOf, offsetOf, defaultOf] = [
    args[0],
    args.at(1) ?? literal(1, INT),
    args.at(2) ?? literal(null, NULL),
  ].map((arg) => reader(arg, fields, sql));
  return { valueOf, offsetOf, defaultOf };
}

export function reader(expression: Expression, fields: readonly Field[], sql: SqlContext): (row: Row) => Value {
  const code = new Code(sql);
  return code.compileFunction('read', 'row', () => `return ${code.expression(expression, columnsOf(fields, 'row'))};`);
}

export function neighbours({ name, nulls }: AggregateCall, args: Neighbour, rows: readonly Row[]): Value[] {
  const counts = (value: Value): boolean => value !== null || nulls !== 'IGNORE';
  const values = rows.map(args.valueOf).filter(counts);
  let passed = 0;
  return rows.map((row) => {
    const own = args.valueOf(row);
    const before = passed;
    if (counts(own)) passed++;
    const offset = args.offsetOf(row) as number | null;
    if (offset === null || offset === 0) return offset === 0 ? own : null;
    const step = name === 'LEAD' ? offset : -offset;
    const found = values[step < 0 ? before + step : passed + step - 1] as Value | undefined;
    return found === undefined ? args.defaultOf(row) : found;
  });
}
