// Keeps each partition's results up to date. A row only changes the partition's state. At the end of a batch, the
// results of each partition that it has touched are compared with those from before, so changes that cancel out are
// never emitted.

import { type KeySelector, NO_ROW, type OperatorFactory, type StateSpec } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import { isRetraction, type Row } from '../../values/row.ts';
import { EXPIRY_ENTRIES, expiryOf } from '../expiry.ts';
import { Batch } from './batch.ts';
import { changeMaker } from './differences.ts';
import { newPartition, PAGES_ENTRY, type Partition, Partitions } from './partitions.ts';
import type { Ordering } from './results.ts';

const PARTITIONS = 'partitions';
const CHANGED = -1;

export const CHANGING_STATE: StateSpec = {
  kind: 'rows in order',
  entries: { [PARTITIONS]: { scope: 'table', kind: 'partitions', version: 1 }, ...PAGES_ENTRY, ...EXPIRY_ENTRIES },
};

export function changingOperator(ordering: Ordering, keyOf: KeySelector, sql: SqlContext): OperatorFactory<Row, Row> {
  return (context, output) => {
    const { flow, state } = context;
    const table = state.table<Partition>(PARTITIONS);
    const partitions = new Partitions(ordering, state, sql);
    const changesBetween = changeMaker(ordering, partitions.compare, context, sql);

    const batch = new Batch<readonly Row[]>(flow, output, (key, hash, before) => {
      const entry = table.find(key, hash);
      const sorted = table.borrow(entry);
      const after = partitions.settle({ sorted, key, hash });
      if (sorted.size === 0) table.remove(entry);
      else table.giveBack(entry, sorted);
      return changesBetween(before, after);
    });

    const expiry = expiryOf(context, sql.settings.stateTtl, (key, hash) => {
      const entry = table.find(key, hash);
      if (entry === NO_ROW) return;
      partitions.sorted.truncate({ sorted: table.borrow(entry), key, hash }, 0);
      table.remove(entry);
    });

    function record(row: Row): void {
      const key = keyOf(row);
      const hash = flow.keyHash;
      const entry = table.find(key, hash);
      if (entry === NO_ROW && isRetraction(row.op)) return;
      const isBeyond = entry !== NO_ROW && partitions.isBeyond(row, table.peek(entry));
      if (isBeyond && !ordering.isInputUpdating) return;

      const sorted = entry === NO_ROW ? newPartition() : table.borrow(entry);
      const held = { sorted, key, hash };
      if (!isBeyond && sorted.topSize !== CHANGED) {
        sorted.topSize = CHANGED;
        batch.add(key, hash, partitions.topOf(held));
      }
      partitions.apply(held, row);
      if (entry === NO_ROW) table.insert(key, hash, sorted);
      else table.giveBack(entry, sorted);
      expiry?.touch(key, hash);
      batch.count();
    }

    return { ...batch.handlers(expiry), record, prefetch: (hashes) => table.prefetch(hashes) };
  };
}
