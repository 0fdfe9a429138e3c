import { type Source, Unreadable } from '@millrace/core';
import { sparingly } from '../http/sparing-warnings.ts';
import { type Bytes, fromBase64, showBytes } from './bytes.ts';
import type { StoredRow } from './cell-set.ts';
import { checkTable } from './check-table.ts';
import { CellFault } from './columns.ts';
import { type KeyRange, readPages } from './pages.ts';
import { Table, type Target } from './table.ts';

interface Region extends KeyRange {
  readonly number: number;
}

/** Reads the rows in `range` that have any of the columns, with a split for each region. */
export function scanSource<T>(target: Target, range: KeyRange, decode: (row: StoredRow) => T): Source<T> {
  const { name } = new Table(target);

  function toRecord(row: StoredRow): T | Unreadable {
    try {
      return decode(row);
    } catch (error) {
      if (!(error instanceof CellFault)) throw error;
      const cells = Array.from(row.cells, ([column, value]) => [showBytes(column), Buffer.from(value, 'latin1')]);
      const raw = { key: Buffer.from(row.key, 'latin1'), cells: Object.fromEntries(cells) as unknown };
      return new Unreadable(`cannot be read: ${error.message}`, raw, { table: name, row: showBytes(row.key) });
    }
  }

  const source: Source<T, Region, Bytes> = {
    name: 'HBase',
    identity: name,
    bounded: true,
    // The table may change, so a restore cannot pass over a number of rows. The checkpoint holds the rest of a page.
    replayable: false,
    resumable: true,
    async splits(_, context) {
      const table = new Table(target, context);
      await checkTable(table, 'scan');
      const { Region: regions } = await table.getJson<{ Region: { startKey: string }[] }>('/regions');
      return divide(
        range,
        regions.map(({ startKey }) => fromBase64(startKey)),
      );
    },
    async *read({ from, to, number }, { cursor = from, signal, warn }) {
      const table = new Table(target, { signal, warn: sparingly(warn) }, number);
      for await (const { rows, next } of readPages(table, { from: cursor, to }))
        yield { records: rows.map(toRecord), next };
    },
    describe: ({ from }) => `${name} from the key "${showBytes(from)}"`,
  };
  return source;
}

/** Only the starts count, so the parts have no gap or overlap even while regions split or merge. */
function divide({ from, to }: KeyRange, starts: readonly Bytes[]): Region[] {
  const inner = [...new Set(starts)].filter((start) => start > from && (to === undefined || start < to)).sort();
  return [from, ...inner].map((start, number) => ({ from: start, to: inner.at(number) ?? to, number }));
}
