import {
  type CompositeShape,
  copyValue,
  Generator,
  type LeafShape,
  leavesOf,
  NO_ROW,
  putTogether,
  type Shape,
  takeApart,
  touchInts,
  touchItems,
} from '@millrace/core';
import { withRoom } from './grow.ts';
import { roughBytes } from './memory.ts';

/** A leaf that is always `undefined`, or always its row's key, takes no room. */
type Column = 'doubles' | 'ints' | 'others' | 'none';

/** A string among a value's own fields or items that is its key. Not storing it again saves a miss of the cache. */
export interface KeyPart {
  readonly index: number;
  /** By row. */
  readonly keys: readonly unknown[];
}

const COLUMN_OF: Readonly<Record<LeafShape, Column>> = {
  number: 'doubles',
  date: 'doubles',
  int: 'ints',
  boolean: 'ints',
  string: 'others',
  any: 'others',
  undefined: 'none',
};

/** A leaf lies at `row * stride + offset` in its column. */
interface Cell {
  readonly column: Column;
  readonly stride: number;
  readonly offset: number;
}

/**
 * Values of one shape, taken apart: their numbers lie side by side in one buffer, and their other leaves in a plain
 * array. A million values are then two objects to the garbage collector, and a row is one or two cache lines.
 * Snapshots hold rows of numbers as they lie here, so their layout must never change.
 */
export class Columns<V> {
  readonly shape: Shape;
  readonly keyPart: KeyPart | undefined;
  /** Two views of the same rows, each of which has its doubles and then its 32-bit integers. */
  doubles = new Float64Array(0);
  ints = new Int32Array(0);
  readonly others: unknown[] = [];
  /** With `copy` false, leaves that are objects stay shared with the columns. */
  readonly load: (row: number, copy: boolean) => V;
  /** Gives false, and changes nothing, for a value of another shape. With `keep`, shared leaves are not copied. */
  readonly store: (row: number, value: V, keep: boolean) => boolean;
  readonly strides: Readonly<Record<Column, number>>;
  private readonly cells: readonly Cell[];
  /** The number that was last incremented; no cell if the shape has no number there. */
  private incremented: { readonly path: readonly PropertyKey[]; readonly cell?: Cell } = { path: [] };

  constructor(shape: Shape, keyPart?: KeyPart) {
    const keyLeaf = keyPart ? (shape as CompositeShape).parts.slice(0, keyPart.index).flatMap(leavesOf).length : -1;
    const kinds = leavesOf(shape).map((kind, i) => (i === keyLeaf ? 'undefined' : kind));
    const countOf = (column: Column): number => kinds.filter((kind) => COLUMN_OF[kind] === column).length;
    const width = countOf('doubles') + Math.ceil(countOf('ints') / 2);
    const next = { doubles: 0, ints: 2 * countOf('doubles'), others: 0, none: 0 };
    this.shape = shape;
    this.keyPart = keyPart;
    this.strides = { doubles: width, ints: 2 * width, others: countOf('others'), none: 0 };
    this.cells = kinds
      .map((kind) => COLUMN_OF[kind])
      .map((column) => ({ column, stride: this.strides[column], offset: next[column]++ }));

    const generator = new Generator();
    const [columns, copy] = [this, copyValue].map((value) => generator.bind(value));
    const cells = this.cells.map(({ column, stride, offset }, i) => {
      if (i === keyLeaf) return `${generator.bind(keyPart!.keys)}[row]`;
      return column === 'none' ? 'undefined' : `${column}[row * ${stride} + ${offset}]`;
    });
    const locate = `const { doubles, ints, others } = ${columns};`;
    const loads = cells.map((cell, i) => (kinds[i] === 'any' ? `(copy ? ${copy}(${cell}) : ${cell})` : cell));
    const { code, leaves } = takeApart(generator, shape, 'value', 'return false');
    // Copying may throw, so it is all done before the row changes.
    const copies = leaves.map((leaf, i) =>
      kinds[i] === 'any' ? `keep && Object.is(${cells[i]}, ${leaf}) ? ${leaf} : ${copy}(${leaf})` : leaf,
    );
    const stores = [
      keyPart ? `if (${leaves[keyLeaf]} !== ${cells[keyLeaf]}) return false;` : '',
      ...copies.map((leaf, i) => `const leaf${i} = ${leaf};`),
      ...cells.map((cell, i) => (kinds[i] === 'undefined' ? '' : `${cell} = leaf${i};`)),
    ];
    [this.load, this.store] = generator.compile<[this['load'], this['store']]>(`return [
      function loadState(row, copy) { ${locate} return ${putTogether(generator, shape, loads)}; },
      function storeState(row, value, keep) { ${code} ${locate} ${stores.join('\n')} return true; },
    ]`);
  }

  increment(row: number, path: readonly PropertyKey[], amount: number): boolean {
    if (path !== this.incremented.path) this.incremented = { path, cell: this.cells[numberLeafAt(this.shape, path)] };
    const { cell } = this.incremented;
    if (cell === undefined) return false;
    const at = row * cell.stride + cell.offset;
    if (cell.column === 'doubles') {
      this.doubles[at] += amount;
      return true;
    }
    const sum = this.ints[at] + amount;
    if ((sum | 0) !== sum) return false;
    this.ints[at] = sum;
    return true;
  }

  makeRoom(rowCount: number): void {
    if (this.doubles.length < rowCount * this.strides.doubles) {
      // Copied as integers: two of those side by side may look like a NaN, whose bits a copy need not keep.
      this.ints = withRoom(this.ints, rowCount * this.strides.ints);
      this.doubles = new Float64Array(this.ints.buffer);
    }
    while (this.others.length < rowCount * this.strides.others) this.others.push(undefined);
  }

  /** From columns of the same shape: their row `i` goes to `rows[i]`, unless that is `NO_ROW`. */
  copyNumbers({ ints: source }: Columns<unknown>, rows: Int32Array): void {
    const { ints } = this;
    const width = this.strides.ints;
    for (let i = 0; i < rows.length; i++) {
      if (rows[i] !== NO_ROW)
        for (let word = 0; word < width; word++) ints[rows[i] * width + word] = source[i * width + word];
    }
  }

  roughBytesOf(row: number): number {
    const { doubles, others } = this.strides;
    let bytes = doubles * this.doubles.BYTES_PER_ELEMENT;
    for (let i = 0; i < others; i++) bytes += roughBytes(this.others[row * others + i]);
    return bytes;
  }

  /** A value often holds its key. One string for both takes less memory, and is fetched once. */
  share(row: number, text: string): void {
    const { others: stride } = this.strides;
    for (let at = row * stride; at < (row + 1) * stride; at++) if (this.others[at] === text) this.others[at] = text;
  }

  clear(): void {
    this.others.length = 0;
    this.ints = new Int32Array(0);
    this.doubles = new Float64Array(0);
  }

  /** Lets go of the objects that a row refers to. */
  release(row: number): void {
    const { others } = this.strides;
    for (let i = 0; i < others; i++) this.others[row * others + i] = undefined;
  }

  /** Brings these rows into the processor's cache. */
  touch(rows: Int32Array): void {
    const { ints: intStride, others: otherStride } = this.strides;
    if (intStride > 0) touchInts(this.ints, rows, intStride);
    // A longer row may lie across two lines of the cache.
    if (intStride > 2) touchInts(this.ints, rows, intStride, intStride - 1);
    if (otherStride > 0) touchItems(this.others, rows, otherStride);
  }
}

/** Which of a shape's leaves is the number at `path`, or -1. */
function numberLeafAt(shape: Shape, path: readonly PropertyKey[]): number {
  let leaf = 0;
  for (const name of path) {
    if (typeof shape === 'string') return -1;
    const index = (shape.names ?? Object.keys(shape.parts)).indexOf(String(name));
    leaf += shape.parts.slice(0, index).flatMap(leavesOf).length;
    shape = shape.parts[index] ?? 'any';
  }
  return shape === 'int' || shape === 'number' ? leaf : -1;
}
