import { ByteWriter, canonicalDecimal, Decimal } from '@millrace/core';
import { Clauses } from '../conditions.ts';
import type { Column, DatabaseRow } from '../table.ts';
import { textPrinter } from '../to-text.ts';
import type { Change } from './changes.ts';
import type { Destination } from './destination.ts';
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
  rules: LayoutRules,
): ChangeBuffer<T> {
  const layoutOf = layoutFinder(table, rules);
  const keys = key && keyReader(key);
  let out = new ByteWriter();
  let changes: Change[] = [];
  return {
    add(record) {
      const row = rowOf(record);
      const values = keys?.valuesOf(row);
      const id = values && keys!.idOf(values);
      if (isDelete?.(record)) {
        // A value that cannot be bound must fail its own record alone.
        new Clauses(session.server.dialect).equal(key!, values!);
        changes.push({ record, id, key: values! });
      } else {
        const [layout, start] = [layoutOf(row), out.length];
        encodeRow(out, layout, row, maxRowBytes);
        changes.push({ record, id, layout, start });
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

function keyReader(key: readonly Column[]): { valuesOf(row: DatabaseRow): unknown[]; idOf(values: unknown[]): string } {
  const printers = key.map(textPrinter);
  const textOf = (value: unknown, at: number): string =>
    printers[at](value instanceof Decimal ? canonicalDecimal(value) : value);
  const inOtherCase = (row: DatabaseRow, { name }: Column): unknown =>
    Object.entries(row).find(([field]) => field.toLowerCase() === name.toLowerCase())?.[1];
  return {
    valuesOf: (row) => key.map((column) => row[column.name] ?? inOtherCase(row, column) ?? refuseNull(column)),
    idOf: (values) => (values.length === 1 ? textOf(values[0], 0) : JSON.stringify(values.map(textOf))),
  };
}

function refuseNull({ name }: Column): never {
  throw new TypeError(`The row has no value for ${name}, which is in the key`);
}
