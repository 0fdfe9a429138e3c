import { ByteWriter, canonicalDecimal, Decimal, type SinkContext, type SinkWriter } from '@millrace/core';
import { bisect } from '../bisect.ts';
import { Clauses } from '../conditions.ts';
import { RowError } from '../errors.ts';
import type { Column, DatabaseRow } from '../table.ts';
import { textPrinter } from '../to-text.ts';
import { type Change, runStep, type Step, stepsOf } from './changes.ts';
import type { Destination } from './destination.ts';
import { encodeRow, layoutFinder } from './layouts.ts';

export interface DirectSettings<T> {
  readonly rowOf: (record: T) => DatabaseRow;
  /** Undefined to append. */
  readonly key: readonly Column[] | undefined;
  readonly isDelete: ((record: T) => boolean) | undefined;
  readonly batchSize: number;
}

/** Writes each batch in a transaction, and fills the next meanwhile. */
export function directWriter<T>(
  { session, table, batchBytes, maxRowBytes }: Destination,
  { rowOf, key, isDelete, batchSize }: DirectSettings<T>,
  { reject }: Pick<SinkContext, 'reject'>,
): SinkWriter<T, never> {
  const { dialect } = session.server;
  const layoutOf = layoutFinder(table, { required: key ?? [] });
  const keys = key && keyReader(key);
  let replaces = key !== undefined && !dialect.insertsFaster;
  let out = new ByteWriter();
  let changes: Change[] = [];
  /** Waits for the batch that is under way. Records can be rejected only during a call, so that is left to it too. */
  let settle = (): Promise<void> => Promise.resolve();

  function run(steps: readonly Step[], cells: Buffer): Promise<void> {
    return session.transaction(async () => {
      for (const step of steps) await runStep(session, table, key, step, { cells, replaces });
    });
  }

  async function send(): Promise<void> {
    const [batch, cells, steps] = [changes, out.written(), stepsOf(changes)];
    [changes, out] = [[], new ByteWriter(Math.min(cells.length, batchBytes) + 1024)];
    await settle();
    const running = run(steps, cells);
    running.catch(() => {});
    let settling: Promise<void> | undefined;
    settle = () =>
      (settling ??= running.catch((error: unknown) => {
        if (!(error instanceof RowError)) throw error;
        replaces = key !== undefined;
        return bisect(
          batch,
          (part) => run(stepsOf(part), cells),
          ({ record }, refusal) => reject(refusal, record),
        );
      }));
  }

  return {
    write(record) {
      const row = rowOf(record);
      const values = keys?.valuesOf(row);
      const id = values && keys!.idOf(values);
      if (isDelete?.(record)) {
        // A value that cannot be bound must fail its own record alone.
        new Clauses(dialect).equal(key!, values!);
        changes.push({ record, id, key: values! });
      } else {
        const [layout, start] = [layoutOf(row), out.length];
        encodeRow(out, layout, row, maxRowBytes);
        changes.push({ record, id, layout, start });
      }
      return changes.length >= batchSize || out.length >= batchBytes ? send() : undefined;
    },
    async flush() {
      if (changes.length > 0) await send();
      await settle();
    },
    close: session.close,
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
