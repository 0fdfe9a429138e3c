import type { FileRange } from './file-splits.ts';
import { readLines, startOf, type FileCursor } from './read-lines.ts';

/** Where a batch of lines starts, and how many records come before it. */
interface Mark {
  readonly cursor: FileCursor;
  readonly records: number;
}

/**
 * Finds the line of a record where some lines hold none, by reading the split again. Questions mostly come in order,
 * so the last batch is kept; marks make any other cost one read.
 */
export class RecordLines {
  readonly #range: FileRange;
  readonly #ignores: (line: string) => boolean;
  readonly #marks: Mark[];
  #batch = { firstRecord: 0, lines: [] as number[] };

  constructor(range: FileRange, ignores: (line: string) => boolean) {
    this.#range = range;
    this.#ignores = ignores;
    this.#marks = [{ cursor: startOf(range), records: 0 }];
  }

  /** Both count from 0, within the split. */
  lineOf(record: number): number {
    for (;;) {
      const line = this.#batch.lines[record - this.#batch.firstRecord] as number | undefined;
      if (line !== undefined) return line;
      this.#load(this.#marks.findLastIndex(({ records }) => records <= record));
    }
  }

  #load(mark: number): void {
    const { cursor, records } = this.#marks[mark];
    const [batch] = readLines(this.#range, cursor, () => `A line of ${this.#range.file}`);
    if (!batch) throw new Error(`${this.#range.file} no longer holds the record`);
    const lines = batch.lines.flatMap((line, index) => (this.#ignores(line) ? [] : cursor.lines + index));
    this.#batch = { firstRecord: records, lines };
    this.#marks[mark + 1] = { cursor: batch.next, records: records + lines.length };
  }
}
