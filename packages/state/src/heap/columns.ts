import { copyValue, Generator, type LeafShape, leavesOf, putTogether, type Shape, takeApart } from '@millrace/core';
import { withRoom } from './grow.ts';
import { roughBytes } from './memory.ts';

/**
 * Values of one shape, taken apart: their numbers lie side by side in a typed array, and their other leaves in a
 * plain one. A million values are then two objects to the garbage collector, and a row is one or two cache lines.
 */
export class Columns<V> {
  readonly shape: Shape;
  numbers = new Float64Array(0);
  readonly others: unknown[] = [];
  readonly numberWidth: number;
  readonly otherWidth: number;
  /** With `copy` false, leaves that are objects stay shared with the columns. */
  readonly load: (row: number, copy: boolean) => V;
  /** Gives false, and changes nothing, for a value of another shape. With `keep`, shared leaves are not copied. */
  readonly store: (row: number, value: V, keep: boolean) => boolean;

  /** Where the number that was last incremented lies in a row; -1 if the shape has no number there. */
  private incremented = { path: [] as readonly PropertyKey[], cell: -1, isInt: false };

  constructor(shape: Shape) {
    const generator = new Generator();
    const [columns, others, copy] = [this, this.others, copyValue].map((value) => generator.bind(value));
    const kinds = leavesOf(shape);
    let numberWidth = 0;
    let otherWidth = 0;
    const cells = kinds.map((kind) =>
      isKeptAsNumber(kind) ? `numbers[n + ${numberWidth++}]` : `${others}[o + ${otherWidth++}]`,
    );
    const locate = `const numbers = ${columns}.numbers, n = row * ${numberWidth}, o = row * ${otherWidth};`;
    const loads = cells.map((cell, i) => (kinds[i] === 'any' ? `(copy ? ${copy}(${cell}) : ${cell})` : cell));
    const { code, leaves } = takeApart(generator, shape, 'value', 'return false');
    // Copying may throw, so it is all done before the row changes.
    const copies = leaves.map((leaf, i) =>
      kinds[i] === 'any' ? `keep && Object.is(${cells[i]}, ${leaf}) ? ${leaf} : ${copy}(${leaf})` : leaf,
    );
    const stores = [
      ...copies.map((leaf, i) => `const leaf${i} = ${leaf};`),
      ...cells.map((cell, i) => `${cell} = leaf${i};`),
    ];

    this.shape = shape;
    this.numberWidth = numberWidth;
    this.otherWidth = otherWidth;
    [this.load, this.store] = generator.compile<[this['load'], this['store']]>(`return [
      function loadState(row, copy) { ${locate} return ${putTogether(generator, shape, loads)}; },
      function storeState(row, value, keep) { ${code} ${locate} ${stores.join('\n')} return true; },
    ]`);
  }

  increment(row: number, path: readonly PropertyKey[], amount: number): boolean {
    if (path !== this.incremented.path) this.incremented = { path, ...numberCellAt(this.shape, path) };
    const { cell, isInt } = this.incremented;
    if (cell < 0) return false;
    const at = row * this.numberWidth + cell;
    const sum = this.numbers[at] + amount;
    if (isInt && (sum | 0) !== sum) return false;
    this.numbers[at] = sum;
    return true;
  }

  makeRoom(rowCount: number): void {
    this.numbers = withRoom(this.numbers, rowCount * this.numberWidth);
    while (this.others.length < rowCount * this.otherWidth) this.others.push(undefined);
  }

  roughBytesOf(row: number): number {
    let bytes = this.numberWidth * this.numbers.BYTES_PER_ELEMENT;
    for (let i = 0; i < this.otherWidth; i++) bytes += roughBytes(this.others[row * this.otherWidth + i]);
    return bytes;
  }

  /** Lets go of the objects that a row refers to. */
  release(row: number): void {
    for (let i = 0; i < this.otherWidth; i++) this.others[row * this.otherWidth + i] = undefined;
  }

  /** Reads these rows, to bring them into the processor's cache. The result means nothing. */
  touch(rows: Int32Array): number {
    const { numbers, others, numberWidth, otherWidth } = this;
    let touched = 0;
    if (numberWidth > 0) {
      for (let i = 0; i < rows.length; i++) {
        touched += numbers[rows[i] * numberWidth] + numbers[(rows[i] + 1) * numberWidth - 1];
      }
    }
    if (otherWidth > 0) for (let i = 0; i < rows.length; i++) if (others[rows[i] * otherWidth] === null) touched++;
    return touched;
  }
}

function isKeptAsNumber(leaf: LeafShape): boolean {
  return leaf !== 'string' && leaf !== 'any';
}

function numberCellAt(shape: Shape, path: readonly PropertyKey[]): { cell: number; isInt: boolean } {
  let cell = 0;
  for (const name of path) {
    if (typeof shape === 'string') return { cell: -1, isInt: false };
    const index = (shape.names ?? Object.keys(shape.parts)).indexOf(String(name));
    cell += shape.parts.slice(0, index).flatMap(leavesOf).filter(isKeptAsNumber).length;
    shape = shape.parts[index] ?? 'any';
  }
  return { cell: shape === 'int' || shape === 'number' ? cell : -1, isInt: shape === 'int' };
}
