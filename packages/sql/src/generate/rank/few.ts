// A short top of insert-only input. Every key's list has the same length, so state holds its rows taken apart, side
// by side, and they are fetched into the processor's cache with the key. As objects, each would be a miss of its own.

import { type KeySelector, NO_ROW, type OperatorFactory, type StateSpec } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import type { Row } from '../../values/row.ts';
import { EXPIRY_ENTRIES, expiryOf } from '../expiry.ts';
import { Batch } from './batch.ts';
import { changeMaker } from './differences.ts';
import { projection, rowComparator } from './order.ts';
import type { Ordering } from './results.ts';

const TOPS = 'tops';
/** State takes no longer list apart. */
const MOST_ROWS = 8;
/** Each look at a key puts all of its values together. */
const MOST_VALUES = 48;

export const FEW_STATE: StateSpec = {
  kind: 'a few rows for each key',
  entries: { [TOPS]: { scope: 'table', kind: 'tops', version: 1 }, ...EXPIRY_ENTRIES },
};

interface Top {
  /** Those from `size` on only fill the list. */
  readonly rows: Row[];
  size: number;
  isChanged: boolean;
}

export function isFew({ top, inputFields, isInputUpdating }: Ordering): boolean {
  if (isInputUpdating || top?.by !== 'ROW_NUMBER') return false;
  return top.last <= MOST_ROWS && top.last * inputFields.length <= MOST_VALUES;
}

export function fewOperator(ordering: Ordering, keyOf: KeySelector, sql: SqlContext): OperatorFactory<Row, Row> {
  const { inputFields, orderBy } = ordering;
  const { last: length, prefersLater } = ordering.top!;

  return (context, output) => {
    const { flow } = context;
    const table = context.state.table<Top>(TOPS);
    const compare = rowComparator(orderBy, inputFields, sql);
    const copy = projection(inputFields, inputFields, sql);
    const changesBetween = changeMaker(ordering, compare, context, sql);
    const expiry = expiryOf(context, sql.settings.stateTtl, (key, hash) => table.remove(table.find(key, hash)));

    const batch = new Batch<readonly Row[]>(flow, output, (key, hash, before) => {
      const entry = table.find(key, hash);
      const top = table.borrow(entry);
      top.isChanged = false;
      table.giveBack(entry, top);
      return changesBetween(before, top.rows.slice(0, top.size));
    });

    function placeOf(row: Row, { rows, size }: Top): number {
      for (let place = size; place > 0; place--) {
        const order = compare(row, rows[place - 1]);
        if (order > 0 || (order === 0 && !prefersLater)) return place;
      }
      return 0;
    }

    function enter(row: Row, key: unknown, hash: number, entry: number, place: number): void {
      const top = table.borrow(entry);
      const { rows } = top;
      if (!top.isChanged) batch.add(key, hash, rows.slice(0, top.size));
      for (let at = length - 1; at > place; at--) rows[at] = rows[at - 1];
      rows[place] = copy(row);
      top.size = Math.min(top.size + 1, length);
      top.isChanged = true;
      table.giveBack(entry, top);
    }

    function record(row: Row): void {
      const key = keyOf(row);
      const hash = flow.keyHash;
      const entry = table.find(key, hash);
      if (entry === NO_ROW) {
        table.insert(key, hash, { rows: new Array<Row>(length).fill(row), size: 1, isChanged: true });
        batch.add(key, hash, []);
      } else {
        const place = placeOf(row, table.peek(entry));
        if (place === length) return;
        enter(row, key, hash, entry, place);
      }
      expiry?.touch(key, hash);
      batch.count();
    }

    return { ...batch.handlers(expiry), record, prefetch: (hashes) => table.prefetch(hashes) };
  };
}
