import { endianness } from 'node:os';
import type { HeapPanes } from '../heap/heap-panes.ts';

const [LOW, HIGH] = endianness() === 'LE' ? [0, 1] : [1, 0];

/** The rows that pass the test, in the order that the database keeps them in. */
export function rowsByAddress<V>(panes: HeapPanes<V>, isWanted: (row: number) => boolean): Int32Array {
  // Hash and row as one number sort natively, several times faster than with a function that compares.
  const pairs = new BigUint64Array(panes.size);
  const halves = new Int32Array(pairs.buffer);
  let count = 0;
  for (const rows of panes.rowsByPane()) {
    const first = count;
    for (const row of rows) {
      if (!isWanted(row)) continue;
      halves[2 * count + HIGH] = panes.hashes[row];
      halves[2 * count++ + LOW] = row;
    }
    if (count - first > 1) pairs.subarray(first, count).sort();
  }
  for (let i = 0; i < count; i++) halves[i] = halves[2 * i + LOW];
  return halves.subarray(0, count);
}
