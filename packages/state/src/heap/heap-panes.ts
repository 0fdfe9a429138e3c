import { type LikelyKeys, NO_ROW, type PaneEntry, type PaneTable, touchInts, touchItems } from '@millrace/core';
import { withRoom } from './grow.ts';
import { hashTime, type Pane, PaneIndex } from './pane-index.ts';
import { PaneLists } from './pane-lists.ts';
import { HeapRows } from './rows.ts';
import { Slots } from './slots.ts';

/**
 * Small panes, as most times of timers are, share one set of slots. A larger one gets its own, so the few that records
 * are going to stay in the processor's cache, and dropping one is cheap.
 */
const OWN_SLOTS_FROM = 512;
/** What a pane takes beside its rows. With a timer at each of many times, that is most of the state. */
export const PANE_BYTES = 160;

export class HeapPanes<V> extends HeapRows<V> implements PaneTable<V> {
  private readonly panes = new PaneIndex();
  private readonly lists = new PaneLists();
  private readonly shared = new Slots();
  private largePanes = 0;
  /** By row, its pane's. */
  private times = new Float64Array(0);

  get paneCount(): number {
    return this.panes.size;
  }

  find(key: unknown, hash: number, time: number): number {
    const slots = this.largePanes > 0 ? this.panes.get(time)?.slots : undefined;
    if (slots !== undefined) return slots.find(key, hash, this.keys);
    return this.shared.findAt(key, hash ^ hashTime(time), this.keys, time, this.times);
  }

  /** Gives the new row. */
  insert(key: unknown, hash: number, time: number, value: V): number {
    const row = this.addRow(key, hash, value);
    const pane = this.panes.get(time) ?? this.addPane(time);
    this.times = withRoom(this.times, row + 1);
    this.times[row] = time;
    this.lists.append(pane, row);
    if (pane.slots !== undefined) pane.slots.add(key, hash, row);
    else this.shared.add(key, hash ^ hashTime(time), row);
    if (++pane.arrivals === OWN_SLOTS_FROM) this.giveOwnSlots(pane);
    return row;
  }

  remove(row: number): void {
    const pane = this.largePanes > 0 || this.lists.isAtAnEnd(row) ? this.panes.get(this.times[row]) : undefined;
    this.changes.beforeRemoval(row);
    if (pane?.slots !== undefined) pane.slots.remove(this.hashes[row], row);
    else this.unshare(row);
    this.lists.remove(pane, row);
    if (pane?.first === NO_ROW) this.forget(pane);
    this.freeRow(row);
  }

  prefetch(hashes: Int32Array, time: number): LikelyKeys {
    const slots = this.panes.get(time)?.slots;
    return slots && this.prefetchFrom(slots, hashes);
  }

  /** Brings these rows into the processor's cache. */
  touch(rows: Int32Array): void {
    this.columns.touch(rows);
    touchItems(this.keys, rows);
    touchInts(new Int32Array(this.times.buffer), rows, 2);
  }

  paneOf(row: number): number {
    return this.times[row];
  }

  paneFrom(time: number): number {
    return this.panes.timeFrom(time);
  }

  /** `NO_ROW` if there is no such pane. */
  firstRow(time: number): number {
    return this.panes.get(time)?.first ?? NO_ROW;
  }

  /** In the same pane, or `NO_ROW`. */
  rowAfter(row: number): number {
    return this.lists.after(row);
  }

  /** The rows of each pane, earliest first. */
  *rowsByPane(): Generator<readonly number[]> {
    for (const pane of this.panes.inOrder()) yield this.lists.rowsOf(pane);
  }

  *entriesOf(time: number): Generator<PaneEntry<V>> {
    for (let row = this.firstRow(time); row !== NO_ROW; row = this.rowAfter(row)) yield this.entryAt(row);
  }

  takeFrom(time: number): PaneEntry<V> {
    const row = this.panes.get(time)!.last;
    const entry = this.entryAt(row);
    this.remove(row);
    return entry;
  }

  dropPane(time: number): void {
    const pane = this.panes.get(time);
    if (!pane) return;
    const rows = this.lists.rowsOf(pane);
    this.changes.beforeDrop(time, rows);
    if (pane.slots === undefined) for (const row of rows) this.unshare(row);
    // Backward, so that the next pane gets these rows in ascending order.
    for (let i = rows.length - 1; i >= 0; i--) this.freeRow(rows[i]);
    this.forget(pane);
  }

  override memoryBytes(): number {
    return super.memoryBytes() + PANE_BYTES * this.paneCount;
  }

  entryAt(row: number): PaneEntry<V> {
    return { key: this.keys[row], hash: this.hashes[row], value: this.read(row) };
  }

  private addPane(time: number): Pane {
    const pane = { time, first: NO_ROW, last: NO_ROW, arrivals: 0, slots: undefined, next: undefined };
    this.panes.add(pane);
    return pane;
  }

  private giveOwnSlots(pane: Pane): void {
    const rows = this.lists.rowsOf(pane);
    pane.slots = new Slots(2 * rows.length);
    this.largePanes++;
    for (const row of rows) {
      this.unshare(row);
      pane.slots.add(this.keys[row], this.hashes[row], row);
    }
  }

  private unshare(row: number): void {
    this.shared.remove(this.hashes[row] ^ hashTime(this.times[row]), row);
  }

  private forget(pane: Pane): void {
    this.panes.delete(pane);
    if (pane.slots !== undefined) this.largePanes--;
  }
}
