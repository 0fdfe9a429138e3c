// The records that a stream gets.

import { isDeepStrictEqual } from 'node:util';
import type { DatabaseRow } from '../database/table.ts';
import type { ChangeReading } from './change-source.ts';

/** An update that changes the primary key comes as a delete and an insert. */
export type Change<Row = DatabaseRow> = (
  | { op: 'insert'; before: null; after: Row }
  | { op: 'update'; before: Row; after: Row }
  | { op: 'delete'; before: Row; after: null }
  /** All rows are gone. */
  | { op: 'truncate'; before: null; after: null }
) & {
  /** When its transaction was committed. It is null for a row of the snapshot. */
  committedAt: Date | null;
};

export const AS_CHANGES: ChangeReading<Change> = {
  converter:
    ({ key }) =>
    (change, records) => {
      if (change.kind === 'overtaken') return;
      const at = (): Date | null => (change.transaction ? new Date(change.transaction.committedAt) : null);
      if (change.kind === 'truncate') {
        records.push({ op: 'truncate', before: null, after: null, committedAt: at() });
        return;
      }
      const { before, after } = change;
      if (before && after && key.every(({ name }) => isDeepStrictEqual(before[name], after[name]))) {
        records.push({ op: 'update', before, after, committedAt: at() });
        return;
      }
      if (before) records.push({ op: 'delete', before, after: null, committedAt: at() });
      if (after) records.push({ op: 'insert', before: null, after, committedAt: at() });
    },
};
