// The results of OVER for the rows of a whole partition, one after another.

import type { SqlContext } from '../../library.ts';
import type { AggregateCall } from '../../plan/aggregates.ts';
import type { Field } from '../../plan/expression.ts';
import { distanceOf } from '../../plan/frames.ts';
import { type FrameBound, hasFrame, isUnbounded, type Over } from '../../plan/orders.ts';
import { isKind } from '../../types/sql-type.ts';
import { add, negate } from '../../values/exact.ts';
import type { Row } from '../../values/row.ts';
import type { Exact, Value } from '../../values/value.ts';
import type { Compare } from '../rank/order.ts';
import { type OfPlace, placeFunction, reader, type RowList } from './places.ts';
import { type Span, spansOf } from './spans.ts';

interface Evaluator {
  /** The current row's result for each call, alone in its column. */
  readonly results: readonly (readonly Value[])[];
  /** It is given each row of a partition in turn, from 0. */
  readonly moveTo: OfPlace<void>;
}

type Window = Pick<Over, 'orderBy' | 'frame'>;
/** Negative if the row at `other` lies before a bound of the row at `current`, and zero if it lies on it. */
type Locate = (rows: RowList, other: number, current: number) => number;

export function evaluator(
  { calls, orderBy, frame }: Pick<Over, 'calls' | 'orderBy'> & Partial<Window>,
  fields: readonly Field[],
  compare: Compare,
  sql: SqlContext,
): Evaluator {
  const results = calls.map((): Value[] => [null]);
  const columnOf = (call: AggregateCall): Value[] => results[calls.indexOf(call)];
  const framed = calls.filter(hasFrame);
  const others = calls.filter((call) => !hasFrame(call));
  const places = others.map((call) => ({ column: columnOf(call), valueAt: placeFunction(call, fields, compare, sql) }));
  const moveFrame =
    frame && framed.length > 0
      ? frameMover(
          spansOf(framed, columnOf, fields, !isUnbounded(frame.start), sql),
          [frame.start, frame.end].map((bound) => locator(bound, { orderBy, frame }, fields, compare, sql)),
        )
      : undefined;
  return {
    results,
    moveTo(rows, at) {
      moveFrame?.(rows, at);
      for (const { column, valueAt } of places) column[0] = valueAt(rows, at);
    },
  };
}

/** Both ends of the frame only ever move forward. */
function frameMover(spans: readonly Span[], [fromStart, fromEnd]: readonly Locate[]): OfPlace<void> {
  let [first, next] = [0, 0];
  return (rows, at) => {
    if (at === 0) {
      first = next = 0;
      for (const span of spans) span.begin();
    }
    const endsBefore = first + next;
    while (first < rows.length && fromStart(rows, first, at) < 0) first++;
    if (next < first) next = first;
    while (next < rows.length && fromEnd(rows, next, at) <= 0) next++;
    if (at === 0 || first + next > endsBefore) for (const span of spans) span.write(rows, first, next);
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
  if (!bound.offset) return (rows, other, current) => compare(rows.at(other)!, rows.at(current)!);

  const [{ column, descending }] = window.orderBy;
  const valueOf = reader(column, fields, sql) as (row: Row) => Exact | null;
  const shift = descending ? negate(distance) : distance;
  const isDouble = isKind(column.type, 'FLOAT', 'DOUBLE');
  return (rows, other, current) => {
    const value = valueOf(rows.at(other)!);
    const own = valueOf(rows.at(current)!);
    // These are within no distance of anything but their like.
    if (value === null || own === null || Number.isNaN(value) || Number.isNaN(own))
      return compare(rows.at(other)!, rows.at(current)!);
    const edge = isDouble ? Number(own) + Number(shift) : add(own, shift);
    return (value < edge ? -1 : value > edge ? 1 : 0) * (descending ? -1 : 1);
  };
}
