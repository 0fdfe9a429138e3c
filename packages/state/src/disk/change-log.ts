import { appendFileSync, closeSync, openSync, readSync, rmSync } from 'node:fs';

/** The blocks of changes from one snapshot to the next, in a file. */
export class Segment {
  /** The snapshot that ends it. */
  id = Infinity;
  /** Where each block starts, and where the last one ends. */
  private readonly offsets = [0];
  private readonly path: string;

  constructor(path: string) {
    this.path = path;
  }

  get blockCount(): number {
    return this.offsets.length - 1;
  }

  append(block: Uint8Array): void {
    appendFileSync(this.path, block);
    this.offsets.push(this.offsets[this.blockCount] + block.length);
  }

  read(index: number): Uint8Array {
    const block = Buffer.allocUnsafeSlow(this.offsets[index + 1] - this.offsets[index]);
    const file = openSync(this.path, 'r');
    try {
      if (readSync(file, block, 0, block.length, this.offsets[index]) === block.length) return block;
      throw new Error(`${this.path} has lost some of the changes that were written to it`);
    } finally {
      closeSync(file);
    }
  }

  delete(): void {
    rmSync(this.path, { force: true });
  }
}

/** The changes to a store that no completed checkpoint is known to hold. */
export class ChangeLog {
  /** Oldest first. */
  closed: Segment[] = [];
  open: Segment;
  private readonly prefix: string;

  constructor(prefix: string) {
    this.prefix = prefix;
    this.open = new Segment(`${prefix}-0`);
  }

  /** Ends the open segment. The snapshot's own blocks are still to be added to it. */
  cut(id: number): void {
    this.open.id = id;
    this.closed.push(this.open);
    this.open = new Segment(`${this.prefix}-${id}`);
  }

  discardBefore(id: number): void {
    for (const segment of this.closed) if (segment.id < id) segment.delete();
    this.closed = this.closed.filter((segment) => segment.id >= id);
  }

  delete(): void {
    for (const segment of [...this.closed, this.open]) segment.delete();
  }
}
