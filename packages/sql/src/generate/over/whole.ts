// The results of OVER for a whole partition at once.

import type { SqlContext } from '../../library.ts';
import type { AggregateCall } from '../../plan/aggregates.ts';
import type { Field } from '../../plan/expression.ts';
import { distanceOf } from '../../plan/frames.ts';
import { type FrameBound, hasFrame, isNumbering, isUnbounded, type Over } from '../../plan/orders.ts';
import { isKind } from '../../types/sql-type.ts';
import { add, negate } from '../../values/exact.ts';
import type { Row } from '../../values/row.ts';
import type { Exact, Value } from '../../values/value.ts';
import type { Compare } from '../rank/order.ts';
import { Frames } from './frames.ts';
import {
  bucketNumbers,
  cumulativeShares,
  neighbourOf,
  neighbours,
  percentRanks,
  placeNumbers,
  reader,
} from './places.ts';

/** For rows in order, a column of results for each call. */
type Evaluate = (rows: readonly Row[]) => readonly (readonly Value[])[];

type Window = Pick<Over, 'orderBy' | 'frame'>;
/** Negative if the row at `other` lies before a bound of the row at `current`, and zero if it lies on it. */
type Locate = (rows: readonly Row[], other: number, current: number) => number;

export function evaluator(
  { calls, orderBy, frame }: Pick<Over, 'calls' | 'orderBy'> & Partial<Window>,
  fields: readonly Field[],
  compare: Compare,
  sql: SqlContext,
): Evaluate {
  const framed = calls.filter(hasFrame);
  const aggregate =
    frame && framed.length > 0 ? aggregator(framed, { orderBy, frame }, fields, compare, sql) : undefined;
  const ofPlaces = calls.map((call) => (hasFrame(call) ? undefined : placeFunction(call, fields, compare, sql)));
  return (rows) => {
    const totals = aggregate?.(rows);
    return ofPlaces.map((ofPlace, i) => ofPlace?.(rows) ?? totals![framed.indexOf(calls[i])]);
  };
}

function placeFunction(
  call: AggregateCall,
  fields: readonly Field[],
  compare: Compare,
  sql: SqlContext,
): (rows: readonly Row[]) => Value[] {
  const { name, args } = call;
  if (isNumbering(name)) return (rows) => placeNumbers(name, rows, compare);
  if (name === 'PERCENT_RANK') return (rows) => percentRanks(rows, compare);
  if (name === 'CUME_DIST') return (rows) => cumulativeShares(rows, compare);
  if (name === 'NTILE') {
    const bucketsOf = reader(args[0], fields, sql);
    return (rows) => (rows.length === 0 ? [] : bucketNumbers(rows, Number(bucketsOf(rows[0]))));
  }
  const neighbour = neighbourOf(call, fields, sql);
  return (rows) => neighbours(call, neighbour, rows);
}

/** Both ends of the frame only ever move forward. */
function aggregator(
  calls: readonly AggregateCall[],
  window: Window,
  fields: readonly Field[],
  compare: Compare,
  sql: SqlContext,
): Evaluate {
  const { start, end } = window.frame;
  const frames = new Frames(calls, fields, !isUnbounded(start), sql);
  const [fromStart, fromEnd] = [start, end].map((bound) => locator(bound, window, fields, compare, sql));
  return (rows) => {
    const columns = calls.map((): Value[] => []);
    const frame = frames.create();
    for (let at = 0, first = 0, next = 0; at < rows.length; at++) {
      const [oldFirst, oldNext] = [first, next];
      for (; first < rows.length && fromStart(rows, first, at) < 0; first++) if (first < next) frames.leave(frame);
      for (next = Math.max(next, first); next < rows.length && fromEnd(rows, next, at) <= 0; next++)
        frames.enter(frame, rows[next]);
      if (at === 0 || first !== oldFirst || next !== oldNext) frames.write(frame, columns, at);
      else for (const column of columns) column[at] = column[at - 1];
    }
    return columns;
  };
}

function locator(
  bound: FrameBound,
  window: Window,
  fields: readonly Field[],
  compare: Compare,
  sql: SqlContext,
): Locate {
  const distance = distanceOf(bound, window);
  if (window.frame.unit === 'ROWS' || isUnbounded(bound))
    return (_, other, current) => other - current - Number(distance);
  if (!bound.offset) return (rows, other, current) => compare(rows[other], rows[current]);

  const [{ column, descending }] = window.orderBy;
  const valueOf = reader(column, fields, sql) as (row: Row) => Exact | null;
  const shift = descending ? negate(distance) : distance;
  const isDouble = isKind(column.type, 'FLOAT', 'DOUBLE');
  return (rows, other, current) => {
    const value = valueOf(rows[other]);
    const own = valueOf(rows[current]);
    // These are within no distance of anything but their like.
    if (value === null || own === null || Number.isNaN(value) || Number.isNaN(own))
      return compare(rows[other], rows[current]);
    const edge = isDouble ? Number(own) + Number(shift) : add(own, shift);
    return (value < edge ? -1 : value > edge ? 1 : 0) * (descending ? -1 : 1);
  };
}
