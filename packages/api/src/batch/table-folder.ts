import { copyValue, explain, Generator, hashKey, NO_ROW, type OperatorContext, type RowTable } from '@millrace/core';
import type { Fold } from './fold.ts';
import type { ShortKeys } from './keys/short-keys.ts';

/** A table's estimate of its size leaves out its spare room, and the garbage that growing leaves. */
export const TABLE_SHARE = 1 / 4;

/** What V8's young generation grows to once objects outlive it, as a table's do. */
const YOUNG_BYTES = 48 * 2 ** 20;

/** What remains of the budget of a step that keeps a table on the heap. */
export function besideYoungHeap(memoryBytes: number): number {
  return Math.max(memoryBytes / 4, memoryBytes - YOUNG_BYTES);
}

export interface FolderOptions {
  readonly table: RowTable<unknown>;
  /** For records that come from no exchange, and so with no hash: makes a first accumulator fit to be kept. */
  readonly own?: (accumulator: unknown) => unknown;
  /** For those too. It is cleared with the table. */
  readonly shortKeys?: ShortKeys;
  /** Called now and then, with the number of records since the last call, to see whether the table is too large. */
  readonly check: (records: number) => void;
}

/** Makes the function that adds a record to its key's accumulator. It is generated, so that V8 inlines the user's. */
export function tableFolder(
  { flow, reject, skipsFailures, batch }: OperatorContext,
  { keyOf, first, add, sum }: Fold,
  { table, own, shortKeys, check }: FolderOptions,
): (record: unknown, knownHash?: number) => void {
  const generator = new Generator();
  const bind = (value: unknown): string => generator.bind(value);
  const rows = bind(table);
  const checkEvery = Math.min(Math.ceil(batch!.memoryBytes / 8192), 4096);
  const inPlace = sum
    ? `const term = ${bind(sum.termOf)}(record);
      if (typeof term === 'number' && ${rows}.increment(row, ${bind(sum.path)}, term)) break adding;`
    : '';
  // A function that changes the total and then throws must leave the table as it was.
  return generator.compile(`let unchecked = 0;
    return function fold(record, knownHash) {
      const input = ${skipsFailures ? bind(copyValue) : ''}(record);
      let total;
      adding: try {
        const key = ${bind(keyOf)}(record);
        let row = ${shortKeys ? `${bind(shortKeys)}.find(key)` : NO_ROW};
        if (row === ${NO_ROW}) {
          const hash = ${own ? `knownHash ?? ${bind(hashKey)}(key)` : `${bind(flow)}.keyHash`};
          row = ${rows}.find(key, hash);
          if (row === ${NO_ROW}) {
            const kept = typeof key === 'object' ? ${bind(copyValue)}(key) : key;
            total = ${bind(first)}(record);
            ${rows}.insert(kept, hash, ${own ? bind(own) : ''}(total));
            break adding;
          }
          ${shortKeys ? `${bind(shortKeys)}.add(row);` : ''}
        }
        ${inPlace}
        total = ${bind(add)}(${rows}.${skipsFailures ? 'read' : 'borrow'}(row), record);
        ${rows}.giveBack(row, total);
      } catch (error) {
        return ${bind(reject)}(${bind(explain)}(error, total, 'result'), input);
      }
      if (++unchecked === ${checkEvery}) ${bind(check)}(((unchecked = 0), ${checkEvery}));
    }`);
}
