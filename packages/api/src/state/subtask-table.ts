import { copyValue, NO_ROW } from '@millrace/core';
import type { CellTable } from './call.ts';

/** Holds one value whatever the key, so that state per subtask has the same handles as state per key. */
export class SubtaskTable implements CellTable {
  value: unknown;

  find(): number {
    return this.value === undefined ? NO_ROW : 0;
  }

  insert(_key: unknown, _hash: number, value: unknown): void {
    this.value = value;
  }

  read(): unknown {
    return copyValue(this.value);
  }

  borrow(): unknown {
    return this.value;
  }

  write(_row: number, value: unknown): void {
    this.value = copyValue(value);
  }

  giveBack(_row: number, value: unknown): void {
    this.value = value;
  }

  remove(): void {
    this.value = undefined;
  }
}
