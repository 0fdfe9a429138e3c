// What has changed in a heap table since its last snapshot, and how a snapshot is written while the job goes on.
//
// A changed row carries the mark of the current period. Taking a snapshot only starts the next period, which makes
// those rows pending. They are then encoded bit by bit; a pending row that is about to change is encoded first.

import { touchBytes, touchItems } from '@millrace/core';
import { BlockWriter } from '../snapshot/block-writer.ts';
import { withRoom } from './grow.ts';

/** The low bits of a row's mark: 0 if it is unchanged, else the period (1 or 2) in which it changed. */
const PERIOD = 3;
/** An earlier snapshot holds the row, so its removal must be recorded. */
const STORED = 4;
const FREE = 8;

interface ChangingRows {
  readonly keys: readonly unknown[];
  encode(row: number, blocks: BlockWriter): void;
  paneOf(row: number): number;
}

export class Changes {
  /** Entries that the next snapshot would have if it were incremental. */
  count = 0;
  private marks = new Uint8Array(0);
  private period = 1;
  /** The removals of this period, which open the next snapshot. */
  private removals = new BlockWriter();
  private writing: { readonly blocks: BlockWriter; nextRow: number; readonly endRow: number } | undefined;
  private readonly rows: ChangingRows;

  constructor(rows: ChangingRows) {
    this.rows = rows;
  }

  makeRoom(rowCount: number): void {
    this.marks = withRoom(this.marks, rowCount);
  }

  added(row: number): void {
    this.marks[row] = 0;
  }

  /** The row is a copy of an entry that an earlier snapshot, or the log of the next, holds. */
  markStored(row: number): void {
    this.marks[row] = STORED;
    this.count--;
  }

  beforeChange(row: number): void {
    if ((this.marks[row] & PERIOD) !== this.period) this.markChanged(row);
  }

  beforeRemoval(row: number): void {
    if (this.release(row)) this.recordRemoval(this.rows.keys[row], this.rows.paneOf(row));
  }

  beforeDrop(pane: number, rows: readonly number[]): void {
    let wasStored = false;
    for (const row of rows) wasStored = this.release(row) || wasStored;
    if (wasStored) this.recordDrop(pane);
  }

  recordRemoval(key: unknown, pane: number): void {
    this.removals.remove(key, pane);
    this.count++;
  }

  recordDrop(pane: number): void {
    this.removals.dropPane(pane);
    this.count++;
  }

  /** Puts every row in the next snapshot, which must begin at once. */
  includeAllRows(): void {
    const { marks, period } = this;
    const endRow = this.rows.keys.length;
    for (let row = 0; row < endRow; row++) if (marks[row] !== FREE) marks[row] = period;
  }

  /** For a snapshot that applies on top of no other. */
  forgetRemovals(): void {
    this.removals = this.removals.successor();
  }

  /** Opens the next snapshot with the number of its keys. */
  announce(keys: number): void {
    this.removals.expect(keys);
  }

  /** Fixes what the snapshot holds. The one before it must have been written to its end. */
  beginSnapshot(): void {
    this.writing = { blocks: this.removals, nextRow: 0, endRow: this.rows.keys.length };
    this.removals = this.removals.successor();
    this.period = PERIOD - this.period;
    this.count = 0;
  }

  /** Encodes the snapshot's next block. Gives undefined at the end. */
  nextBlock(table: string): Uint8Array | undefined {
    const { writing, marks } = this;
    if (!writing) return undefined;
    const pending = PERIOD - this.period;
    let row = writing.nextRow;
    for (; row < writing.endRow && !writing.blocks.hasFullBlock; row++) {
      if ((marks[row] & PERIOD) === pending) this.encode(row);
    }
    writing.nextRow = row;
    const block = writing.blocks.takeBlock(table);
    if (!block) this.writing = undefined;
    return block;
  }

  /** Brings these rows' marks into the processor's cache. */
  touch(rows: Int32Array): void {
    touchBytes(this.marks, rows);
    if (this.writing) this.encodePending(rows);
  }

  /** These rows are about to change. Encoding them together overlaps their reads, and keeps it out of the hot path. */
  private encodePending(rows: Int32Array): void {
    const pending = PERIOD - this.period;
    touchItems(this.rows.keys, rows);
    for (let i = 0; i < rows.length; i++) if ((this.marks[rows[i]] & PERIOD) === pending) this.encode(rows[i]);
  }

  private markChanged(row: number): void {
    if ((this.marks[row] & PERIOD) !== 0) this.encode(row);
    this.marks[row] |= this.period;
    this.count++;
  }

  /** Tells whether a snapshot holds the row. */
  private release(row: number): boolean {
    const period = this.marks[row] & PERIOD;
    if (period === this.period) this.count--;
    else if (period !== 0) this.encode(row);
    const wasStored = (this.marks[row] & STORED) !== 0;
    this.marks[row] = FREE;
    return wasStored;
  }

  private encode(row: number): void {
    this.rows.encode(row, this.writing!.blocks);
    this.marks[row] = STORED;
  }
}
