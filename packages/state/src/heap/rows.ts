import {
  copyValue,
  hashKey,
  type LikelyKeys,
  type Shape,
  shapeOf,
  type StateRows,
  touchObjects,
  UsageError,
  widen,
} from '@millrace/core';
import type { BlockWriter } from '../snapshot/block-writer.ts';
import { Changes } from './changes.ts';
import { Columns } from './columns.ts';
import { withRoom } from './grow.ts';
import { roughBytesOfAll } from './memory.ts';
import { isInt32, type Slots } from './slots.ts';

/** A smaller table stays in the processor's cache by itself. */
const PREFETCH_FROM_SIZE = 8192;
/** Fewer keys are found sooner in the decoder's own cache of strings. */
const LIKELY_KEYS_FROM_SIZE = 128;
/** A row's share of slots, its hash and its mark. */
const INDEX_BYTES = 32;

/**
 * The keys and values of a table in memory, by row; a subclass finds the rows. All values share one shape. When one
 * does not fit, the shape widens and the rows are rewritten.
 */
export abstract class HeapRows<V> implements StateRows<V> {
  readonly keys: unknown[] = [];
  readonly changes: Changes;
  hashes = new Int32Array(0);
  /** Replaced for the first value. */
  protected columns = new Columns<V>('any');
  private readonly freeRows: number[] = [];
  private expectedRows = 0;
  private wasCleared = false;
  private hasOtherKeysThanInts = false;
  private likelyRows = new Int32Array(0);

  constructor() {
    this.changes = new Changes(this);
  }

  get size(): number {
    return this.keys.length - this.freeRows.length;
  }

  abstract paneOf(row: number): number;
  abstract remove(row: number): void;

  read(row: number): V {
    return this.columns.load(row, true);
  }

  peek(row: number): V {
    return this.columns.load(row, false);
  }

  borrow(row: number): V {
    this.changes.beforeChange(row);
    return this.columns.load(row, false);
  }

  write(row: number, value: V): void {
    this.changes.beforeChange(row);
    if (!this.columns.store(row, value, false)) this.storeMisfit(row, value);
  }

  giveBack(row: number, value: V): void {
    this.changes.beforeChange(row);
    if (!this.columns.store(row, value, true)) this.storeMisfit(row, value);
  }

  increment(row: number, path: readonly PropertyKey[], amount: number): boolean {
    this.changes.beforeChange(row);
    return this.columns.increment(row, path, amount);
  }

  encode(row: number, blocks: BlockWriter): void {
    blocks.put(this.keys[row], this.paneOf(row), this.peek(row));
  }

  memoryBytes(): number {
    const { doubles, others } = this.columns;
    return roughBytesOfAll(this.keys) + roughBytesOfAll(others) + doubles.byteLength + INDEX_BYTES * this.keys.length;
  }

  protected addRow(key: unknown, hash: number, value: V): number {
    // The hash is the producer's. If the key differs here, its state would silently scatter over the subtasks.
    if (hashKey(key) !== hash) {
      throw new UsageError(
        'The function given to keyBy gave two keys for one record. It must depend on the record alone',
      );
    }
    if (this.keys.length === 0 && !this.wasCleared) this.columns = this.firstColumns(key, value);
    if (this.freeRows.length === 0) this.makeRoom(1);
    const row = this.takeRow(ownKey(key), hash);
    try {
      this.write(row, value);
    } catch (error) {
      // No slot leads to the row, but a snapshot would find it.
      this.changes.beforeRemoval(row);
      this.freeRow(row);
      throw error;
    }
    if (typeof key === 'string' && key.length >= SHORTEST_VIEW) this.columns.share(row, this.keys[row] as string);
    return row;
  }

  protected makeRoom(moreRows: number): void {
    const room = Math.max(this.keys.length + moreRows, this.expectedRows);
    this.hashes = withRoom(this.hashes, room);
    this.columns.makeRoom(room);
    this.changes.makeRoom(room);
  }

  /** There must be room. The caller gives it its value. */
  protected takeRow(key: unknown, hash: number): number {
    const row = this.freeRows.pop() ?? this.keys.length;
    this.keys[row] = key;
    this.hashes[row] = hash;
    this.hasOtherKeysThanInts ||= !isInt32(key);
    this.changes.added(row);
    return row;
  }

  /** Room is made with the next row, since the first gives the columns their shape. */
  protected expectRows(count: number): void {
    // Room that is not touched costs nothing, while outgrowing it by one row would copy them all.
    this.expectedRows = count + (count >> 2);
  }

  protected clearRows(): void {
    this.wasCleared ||= this.keys.length > 0;
    this.keys.length = this.freeRows.length = 0;
    this.columns.clear();
  }

  /** The caller has told `changes`. */
  protected freeRow(row: number): void {
    this.keys[row] = 0;
    this.columns.release(row);
    this.freeRows.push(row);
  }

  protected prefetchFrom(slots: Slots, hashes: Int32Array): LikelyKeys {
    const isLarge = slots.size >= PREFETCH_FROM_SIZE;
    if (!isLarge && (!this.hasOtherKeysThanInts || slots.size < LIKELY_KEYS_FROM_SIZE)) return undefined;
    const rows = (this.likelyRows = withRoom(this.likelyRows, hashes.length)).subarray(0, hashes.length);
    slots.prefetch(hashes, rows);
    if (isLarge) {
      this.columns.touch(rows);
      this.changes.touch(rows);
    }
    if (!this.hasOtherKeysThanInts) return undefined;

    const { keys } = this;
    if (isLarge) touchObjects(keys, rows);
    const likelyKeys = new Array<string>(rows.length);
    for (let i = 0; i < rows.length; i++) {
      const key = keys[rows[i]];
      likelyKeys[i] = typeof key === 'string' ? key : '';
    }
    return likelyKeys;
  }

  private firstColumns(key: unknown, value: V): Columns<V> {
    const shape = shapeOf(value);
    const index = typeof shape === 'string' ? -1 : shape.parts.findIndex((_, at) => isKeyAt(shape, at, value, key));
    return new Columns(shape, index < 0 ? undefined : { index, keys: this.keys });
  }

  private storeMisfit(row: number, value: V): void {
    // A value with a getter may show another shape each time that it is read; `any` fits it whatever it shows.
    for (const shape of [widen(this.columns.shape, shapeOf(value)), 'any'] as const) {
      const old = this.columns;
      const keepsKey = old.keyPart && isKeyAt(shape, old.keyPart.index, value, this.keys[row]);
      this.columns = new Columns(shape, keepsKey ? old.keyPart : undefined);
      this.columns.makeRoom(this.keys.length);
      // A free row may not fit, which does no harm.
      for (let other = 0; other < this.keys.length; other++) this.columns.store(other, old.load(other, false), false);
      if (this.columns.store(row, value, false)) return;
    }
  }
}

function isKeyAt(shape: Shape, index: number, value: unknown, key: unknown): boolean {
  if (typeof shape === 'string' || shape.parts[index] !== 'string') return false;
  return Reflect.get(value as object, shape.names?.[index] ?? index) === key;
}

/** V8 makes a substring of this length or more a view that keeps its whole parent alive. */
const SHORTEST_VIEW = 13;

function ownKey(key: unknown): unknown {
  if (typeof key !== 'string') return copyValue(key);
  // Joining writes one new string, where a concatenation would only refer to its parts.
  return key.length < SHORTEST_VIEW ? key : [key[0], key.slice(1)].join('');
}
