import { ByteWriter } from '@millrace/core';
import { Clauses } from '../conditions.ts';
import type { Column, DatabaseRow } from '../table.ts';
import type { Change } from './changes.ts';
import type { Destination } from './destination.ts';
import { keyReader } from './keys.ts';
import { encodeRow, layoutFinder, type LayoutRules } from './layouts.ts';

export interface WriteSettings<T> {
  readonly rowOf: (record: T) => DatabaseRow;
  /** Undefined to append. */
  readonly key: readonly Column[] | undefined;
  readonly isDelete: ((record: T) => boolean) | undefined;
  readonly batchSize: number;
}

export interface ChangeBuffer<T> {
  /** Gives whether the batch is full. It throws for a record that does not fit the table. */
  add(record: T): boolean;
  take(): [changes: Change[], cells: Buffer];
}

export function changeBuffer<T>(
  { session, table, batchBytes, maxRowBytes }: Destination,
  { rowOf, key, isDelete, batchSize }: WriteSettings<T>,
  { keepsRecords, ...rules }: LayoutRules & { readonly keepsRecords?: boolean },
): ChangeBuffer<T> {
  const layoutOf = layoutFinder(table, rules);
  const keys = key && keyReader(key);
  let out = new ByteWriter();
  let changes: Change[] = [];
  return {
    add(record) {
      const row = rowOf(record);
      const id = keys?.idOf(row);
      const kept = keepsRecords ? record : undefined;
      if (isDelete?.(record)) {
        const values = keys!.valuesOf(row);
        // A value that cannot be bound must fail its own record alone.
        new Clauses(session.server.dialect).equal(key!, values);
        changes.push({ record: kept, id, key: values });
      } else {
        const [layout, start] = [layoutOf(row), out.length];
        encodeRow(out, layout, row, maxRowBytes);
        changes.push({ record: kept, id, layout, start, end: out.length });
      }
      return changes.length >= batchSize || out.length >= batchBytes;
    },
    take() {
      const taken: [Change[], Buffer] = [changes, out.written()];
      [changes, out] = [[], new ByteWriter(Math.min(out.length, batchBytes) + 1024)];
      return taken;
    },
  };
}
