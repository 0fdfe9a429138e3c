// The changes that lead from a partition's earlier results to its present ones.

import type { OperatorContext } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import { DELETE, type Op, type Row, UPDATE_AFTER, UPDATE_BEFORE } from '../../values/row.ts';
import { type Compare, rowEquality } from './order.ts';
import { type Ordering, resultMaker, type Results } from './results.ts';

type Difference = (before: Results, after: Results) => Row[];
type Equality = (a: Row, b: Row) => boolean;

/** Its function takes the rows that count, before and after, in the order of `compare`. */
export function changeMaker(
  ordering: Ordering,
  compare: Compare,
  context: OperatorContext,
  sql: SqlContext,
): (before: readonly Row[], after: readonly Row[]) => Row[] {
  const { top, calls, fields, inputFields } = ordering;
  const isPlaceKey =
    top?.by === 'ROW_NUMBER' && (top.first === top.last || calls.some(({ name }) => name === 'ROW_NUMBER'));
  const resultsOf = resultMaker(ordering, context, sql);
  const areEqual = rowEquality(fields, sql);
  const difference = isPlaceKey ? byPlace(areEqual) : byRow(compare, areEqual, rowEquality(inputFields, sql));
  return (before, after) => difference(resultsOf(before), resultsOf(after));
}

function as(op: Op, row: Row): Row {
  row.op = op;
  return row;
}

/** For results whose place is their key: each place is updated. */
function byPlace(areEqual: Equality): Difference {
  return ({ rows: before }, { rows: after }) => {
    const changes: Row[] = [];
    for (let at = 0; at < before.length || at < after.length; at++) {
      if (at >= before.length) changes.push(after[at]);
      else if (at >= after.length) changes.push(as(DELETE, before[at]));
      else if (!areEqual(before[at], after[at]))
        changes.push(as(UPDATE_BEFORE, before[at]), as(UPDATE_AFTER, after[at]));
    }
    return changes;
  };
}

/** Rows leave before others enter, so that a key of the input is never there twice. */
function byRow(compare: Compare, areEqual: Equality, areEqualSources: Equality): Difference {
  return (before, after) => {
    const leaving: Row[] = [];
    const others: Row[] = [];
    for (let i = 0, j = 0; i < before.rows.length || j < after.rows.length;) {
      const order =
        i === before.rows.length ? 1 : j === after.rows.length ? -1 : compare(before.sources[i], after.sources[j]);
      const old = before.rows[i];
      const row = after.rows[j];
      if (order < 0) leaving.push(as(DELETE, old));
      else if (order > 0) others.push(row);
      else if (areEqual(old, row)) {
        // It stays as it is.
      } else if (areEqualSources(before.sources[i], after.sources[j])) {
        others.push(as(UPDATE_BEFORE, old), as(UPDATE_AFTER, row));
      } else {
        leaving.push(as(DELETE, old));
        others.push(row);
      }
      if (order <= 0) i++;
      if (order >= 0) j++;
    }
    return leaving.length === 0 ? others : leaving.concat(others);
  };
}
