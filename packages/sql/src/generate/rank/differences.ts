// The changes that lead from a partition's earlier results to its present ones.

import { DELETE, type Op, type Row, UPDATE_AFTER, UPDATE_BEFORE } from '../../values/row.ts';
import type { Compare } from './order.ts';
import type { Results } from './partitions.ts';

export type Difference = (before: Results, after: Results) => Row[];
type Equality = (a: Row, b: Row) => boolean;

function as(op: Op, row: Row): Row {
  row.op = op;
  return row;
}

/** For results whose place is their key: each place is updated. */
export function byPlace(areEqual: Equality): Difference {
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
export function byRow(compare: Compare, areEqual: Equality, areEqualSources: Equality): Difference {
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
