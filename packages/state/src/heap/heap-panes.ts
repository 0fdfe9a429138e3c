import { OrderedMap } from '@js-sdsl/ordered-map';
import { keysEqual, type LikelyKeys, NO_ROW, type PaneEntry, type PaneTable } from '@millrace/core';
import { withRoom } from './grow.ts';
import { HeapRows } from './rows.ts';
import { Slots } from './slots.ts';

/** Each pane has its own slots, so the few that records are going to stay in the processor's cache. */
interface Pane {
  readonly time: number;
  /** Undefined until it has a second row, since most times of timers never do. */
  slots: Slots | undefined;
  readonly rows: number[];
}

const RECENT_BITS = 8;
/** What a pane takes beside its rows. With a timer at each of many times, that is most of the state. */
export const PANE_BYTES = 300;

export class HeapPanes<V> extends HeapRows<V> implements PaneTable<V> {
  private readonly panes = new OrderedMap<number, Pane>();
  /** In front of the tree, by a hash of the time. */
  private readonly recent = new Array<Pane | undefined>(1 << RECENT_BITS).fill(undefined);
  /** By row: its pane's time, and its place among that pane's rows. */
  private times = new Float64Array(0);
  private places = new Int32Array(0);

  get paneCount(): number {
    return this.panes.size();
  }

  find(key: unknown, hash: number, time: number): number {
    const pane = this.paneAt(time);
    if (pane === undefined) return NO_ROW;
    if (pane.slots !== undefined) return pane.slots.find(key, hash, this.keys);
    const [row] = pane.rows;
    return this.hashes[row] === hash && keysEqual(this.keys[row], key) ? row : NO_ROW;
  }

  /** Gives the new row. */
  insert(key: unknown, hash: number, time: number, value: V): number {
    const row = this.addRow(key, hash, value);
    const pane = this.paneAt(time);
    if (pane) (pane.slots ?? this.addSlots(pane)).add(key, hash, row);
    else this.panes.setElement(time, { time, slots: undefined, rows: [row] });
    this.times = withRoom(this.times, row + 1);
    this.places = withRoom(this.places, row + 1);
    this.times[row] = time;
    this.places[row] = pane ? pane.rows.push(row) - 1 : 0;
    return row;
  }

  remove(row: number): void {
    const pane = this.paneAt(this.times[row])!;
    this.changes.beforeRemoval(row);
    pane.slots?.remove(this.hashes[row], row);
    const last = pane.rows.pop()!;
    if (last !== row) pane.rows[(this.places[last] = this.places[row])] = last;
    if (pane.rows.length === 0) this.forget(pane);
    this.freeRow(row);
  }

  prefetch(hashes: Int32Array, time: number): LikelyKeys {
    const slots = this.paneAt(time)?.slots;
    return slots && this.prefetchFrom(slots, hashes);
  }

  /** Reads these rows, to bring them into the processor's cache. The result means nothing. */
  touch(rows: Int32Array): number {
    const { keys, times } = this;
    let touched = this.columns.touch(rows);
    for (let i = 0; i < rows.length; i++) touched += times[rows[i]] + Number(keys[rows[i]] === null);
    return touched;
  }

  paneOf(row: number): number {
    return this.times[row];
  }

  paneFrom(time: number): number {
    const found = this.panes.lowerBound(time);
    return found.isAccessible() ? found.pointer[0] : Infinity;
  }

  rowsOf(time: number): readonly number[] {
    return this.paneAt(time)?.rows ?? [];
  }

  /** The rows of each pane, earliest first. */
  *rowsByPane(): Generator<readonly number[]> {
    for (const [, pane] of this.panes) yield pane.rows;
  }

  *entriesOf(time: number): Generator<PaneEntry<V>> {
    for (const row of this.rowsOf(time)) yield this.entryAt(row);
  }

  takeFrom(time: number): PaneEntry<V> {
    const row = this.paneAt(time)!.rows.at(-1)!;
    const entry = this.entryAt(row);
    this.remove(row);
    return entry;
  }

  dropPane(time: number): void {
    const pane = this.paneAt(time);
    if (!pane) return;
    this.changes.beforeDrop(time, pane.rows);
    // Backward, so that the next pane gets these rows in ascending order.
    for (let i = pane.rows.length - 1; i >= 0; i--) this.freeRow(pane.rows[i]);
    this.forget(pane);
  }

  override memoryBytes(): number {
    return super.memoryBytes() + PANE_BYTES * this.paneCount;
  }

  entryAt(row: number): PaneEntry<V> {
    return { key: this.keys[row], hash: this.hashes[row], value: this.read(row) };
  }

  private addSlots(pane: Pane): Slots {
    const [row] = pane.rows;
    pane.slots = new Slots();
    pane.slots.add(this.keys[row], this.hashes[row], row);
    return pane.slots;
  }

  private paneAt(time: number): Pane | undefined {
    const pane = this.recent[recentSlot(time)];
    return pane !== undefined && pane.time === time ? pane : this.lookUp(time);
  }

  private lookUp(time: number): Pane | undefined {
    return (this.recent[recentSlot(time)] = this.panes.getElementByKey(time));
  }

  private forget({ time }: Pane): void {
    this.panes.eraseElementByKey(time);
    this.recent[recentSlot(time)] = undefined;
  }
}

function recentSlot(time: number): number {
  return Math.imul(time, 0x9e3779b1) >>> (32 - RECENT_BITS);
}
