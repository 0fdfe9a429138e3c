// The functions of a row's place. Each is asked for the rows of a partition in turn, and starts anew at row 0.

import type { SqlContext } from '../../library.ts';
import type { AggregateCall } from '../../plan/aggregates.ts';
import { type Expression, type Field, literal } from '../../plan/expression.ts';
import { isNumbering, type Numbering } from '../../plan/orders.ts';
import { INT, NULL } from '../../types/sql-type.ts';
import type { Row } from '../../values/row.ts';
import type { Value } from '../../values/value.ts';
import { Code, columnsOf } from '../code.ts';
import type { Compare } from '../rank/order.ts';

/** A partition's rows in order. They may lie on disk, so it is best read by indexes that move little by little. */
export interface RowList {
  readonly length: number;
  at(index: number): Row | undefined;
}

export type OfPlace<Result = Value> = (rows: RowList, at: number) => Result;

export function placeFunction(
  call: AggregateCall,
  fields: readonly Field[],
  compare: Compare,
  sql: SqlContext,
): OfPlace {
  const { name, args } = call;
  if (isNumbering(name)) return numberer(name, compare);
  if (name === 'CUME_DIST') return cumulativeShare(compare);
  if (name === 'PERCENT_RANK') {
    const rankAt = numberer('RANK', compare);
    return (rows, at) => (rankAt(rows, at) - 1) / Math.max(1, rows.length - 1);
  }
  if (name !== 'NTILE') return neighbour(call, neighbourOf(call, fields, sql));
  const bucketsOf = reader(args[0], fields, sql);
  return (rows, at) => bucketAt(at, rows.length, Number(bucketsOf(rows.at(at)!)));
}

export function numberer(numbering: Numbering, compare: Compare): OfPlace<number> {
  if (numbering === 'ROW_NUMBER') return (_, at) => at + 1;
  let number = 0;
  return (rows, at) => {
    if (at === 0) number = 1;
    else if (compare(rows.at(at - 1)!, rows.at(at)!) !== 0) number = numbering === 'RANK' ? at + 1 : number + 1;
    return number;
  };
}

export function placeNumbers(numbering: Numbering, rows: readonly Row[], compare: Compare): number[] {
  const numberAt = numberer(numbering, compare);
  return rows.map((_, at) => numberAt(rows, at));
}

function cumulativeShare(compare: Compare): OfPlace {
  let endOfPeers = 0;
  return (rows, at) => {
    if (at === 0 || at === endOfPeers) {
      const row = rows.at(at)!;
      endOfPeers = at + 1;
      while (endOfPeers < rows.length && compare(row, rows.at(endOfPeers)!) === 0) endOfPeers++;
    }
    return endOfPeers / rows.length;
  };
}

/** The first buckets get the rows that are left over. */
function bucketAt(at: number, length: number, buckets: number): number {
  const size = Math.floor(length / buckets);
  const larger = length % buckets;
  return at < larger * (size + 1) ? Math.floor(at / (size + 1)) + 1 : Math.floor((at - larger) / size) + 1;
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

function neighbour({ name, nulls }: AggregateCall, { valueOf, offsetOf, defaultOf }: Neighbour): OfPlace {
  const indexOf = nulls === 'IGNORE' ? amongValues(valueOf) : (_: RowList, at: number, step: number) => at + step;
  return (rows, at) => {
    const row = rows.at(at)!;
    const offset = offsetOf(row) as number | null;
    const index = indexOf(rows, at, name === 'LEAD' ? (offset ?? 0) : -(offset ?? 0));
    if (offset === null) return null;
    return index < 0 || index >= rows.length ? defaultOf(row) : valueOf(rows.at(index)!);
  };
}

/** Finds the row that is so many steps away, where NULLs do not count. */
function amongValues(valueOf: Neighbour['valueOf']): (rows: RowList, at: number, step: number) => number {
  /** So many values lie before the current row, and so many before the row at `seeker`. */
  let [passed, seeker, beforeSeeker] = [0, 0, 0];
  const counts = (rows: RowList, at: number): number => Number(valueOf(rows.at(at)!) !== null);
  return (rows, at, step) => {
    if (at === 0) passed = seeker = beforeSeeker = 0;
    const before = passed;
    passed += counts(rows, at);
    const wanted = step < 0 ? before + step : passed + step - 1;
    if (step === 0 || wanted < 0) return step === 0 ? at : -1;
    while (beforeSeeker > wanted) beforeSeeker -= counts(rows, --seeker);
    while (seeker < rows.length && (beforeSeeker < wanted || !counts(rows, seeker)))
      beforeSeeker += counts(rows, seeker++);
    return seeker;
  };
}
