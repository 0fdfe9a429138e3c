// One row for each key of insert-only input: top-1, or the last. State holds the row itself, taken apart.

import { type KeySelector, NO_ROW, type OperatorFactory, type StateSpec } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import type { Field } from '../../plan/expression.ts';
import type { SortKey } from '../../plan/orders.ts';
import { INSERT, type Row, UPDATE_AFTER, UPDATE_BEFORE } from '../../values/row.ts';
import { EXPIRY_ENTRIES, expiryOf } from '../expiry.ts';
import { Batch } from './batch.ts';
import { projection, rowComparator, rowEquality } from './order.ts';

const ROWS = 'rows';
/** The `op` of a stored row that has yet to be emitted. */
const CHANGED = UPDATE_AFTER;

export const BEST_STATE: StateSpec = {
  kind: 'a row for each key',
  entries: { [ROWS]: { scope: 'table', kind: 'rows', version: 1 }, ...EXPIRY_ENTRIES },
};

interface Contest {
  readonly fields: readonly Field[];
  readonly inputFields: readonly Field[];
  readonly orderBy: readonly SortKey[];
  readonly prefersLater: boolean;
  /** If so, every winner is emitted at once, and watermarks pass. */
  readonly isVersioned: boolean;
}

export function bestOperator(contest: Contest, keyOf: KeySelector, sql: SqlContext): OperatorFactory<Row, Row> {
  const { fields, inputFields, prefersLater } = contest;
  return (context, output) => {
    const { flow } = context;
    const table = context.state.table<Row>(ROWS);
    const compare = rowComparator(contest.orderBy, inputFields, sql);
    const project = projection(fields, inputFields, sql);
    const areEqual = rowEquality(fields, sql);
    const expiry = expiryOf(context, sql.settings.stateTtl, (key, hash) => {
      const entry = table.find(key, hash);
      if (entry !== NO_ROW) table.remove(entry);
    });

    function changesOf(before: Row | undefined, after: Row): Row[] {
      const row = project(after);
      if (!before) return [row];
      const old = project(before);
      // With a time to live, the steps that follow must see that the key is still in use.
      if (!expiry && areEqual(old, row)) return [];
      old.op = UPDATE_BEFORE;
      row.op = UPDATE_AFTER;
      return [old, row];
    }

    const batch = new Batch<Row | undefined>(flow, output, (key, hash, before) => {
      const entry = table.find(key, hash);
      const row = table.borrow(entry);
      row.op = INSERT;
      table.giveBack(entry, row);
      return changesOf(before, row);
    });

    function record(row: Row, timestamp: number): void {
      const key = keyOf(row);
      const hash = flow.keyHash;
      const entry = table.find(key, hash);
      const held = entry === NO_ROW ? undefined : table.peek(entry);
      if (held) {
        const order = compare(row, held);
        if (order > 0 || (order === 0 && !prefersLater)) return;
      }
      row.op = contest.isVersioned ? INSERT : CHANGED;
      if (held) table.write(entry, row);
      else table.insert(key, hash, row);
      expiry?.touch(key, hash);
      if (!contest.isVersioned) {
        if (held?.op !== CHANGED) batch.add(key, hash, held);
        return batch.count();
      }
      const changes = changesOf(held, row);
      if (changes.length > 0) output.record(changes[0], timestamp);
      if (changes.length < 2) return;
      if (flow.isPaused) flow.defer(() => output.record(changes[1], timestamp));
      else output.record(changes[1], timestamp);
    }

    const { restored, wake, ...folding } = batch.handlers(expiry);
    const prefetch = table.prefetch.bind(table);
    return { record, prefetch, restored, wake, ...(contest.isVersioned ? {} : folding) };
  };
}
