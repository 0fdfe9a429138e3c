import { toJsonLine } from '@millrace/core';
import type { DatabaseRow } from '../database/table.ts';
import type { Capture, RowChange, Transaction } from './capture.ts';

/**
 * Rows that were deleted before the copy came to them. A run that crashed may have copied one from an older snapshot,
 * and a sink that writes at once would keep it for ever. So each is given after all, and deleted.
 */
export class VanishedRows {
  private readonly rows = new Map<string, { row: DatabaseRow; transaction: Transaction }[]>();
  private readonly capture: Pick<Capture, 'keyOf'>;

  constructor(capture: Pick<Capture, 'keyOf'>) {
    this.capture = capture;
  }

  get isEmpty(): boolean {
    return this.rows.size === 0;
  }

  add(row: DatabaseRow, transaction: Transaction): void {
    if (Object.values(row).includes(undefined)) return;
    const key = this.roughKeyOf(row);
    this.rows.set(key, [...(this.rows.get(key) ?? []), { row, transaction }]);
  }

  /** The key is in use again. */
  forget(row: DatabaseRow): void {
    if (!this.isEmpty) this.rows.delete(this.roughKeyOf(row));
  }

  *takeAll(): Generator<RowChange> {
    for (const { row, transaction } of [...this.rows.values()].flat()) {
      yield { kind: 'row', after: { ...row }, transaction };
      yield { kind: 'row', before: row, transaction };
    }
    this.rows.clear();
  }

  /** A target may take keys that differ in case, accents or spaces for one, and must not lose the row that has it now. */
  private roughKeyOf(row: DatabaseRow): string {
    return toJsonLine(this.capture.keyOf(row))
      .normalize('NFKD')
      .replace(/[\p{M} ]/gu, '')
      .toUpperCase();
  }
}
