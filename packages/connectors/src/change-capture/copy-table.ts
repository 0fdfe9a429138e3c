import type { DatabaseRow } from '../database/table.ts';
import type { Capture, TableChange } from './capture.ts';
import type { Progress } from './progress.ts';

/** Changes, with how far they bring the capture. */
export interface Step {
  readonly changes: readonly TableChange[];
  readonly progress: Progress;
}

/** An open snapshot holds back the server's clean-up, and makes ALTER TABLE and all behind it wait. */
const LONGEST_SNAPSHOT_MS = 60_000;
const FIRST_CHUNK_ROWS = 16;
const CHUNK_BYTES = 4 * 2 ** 20;

/** Gives the rows that have not been copied yet, in the order of their keys, and notes which snapshot gave which. */
export async function* copyTable(capture: Capture, start: Progress, chunkSize: number): AsyncGenerator<Step, Progress> {
  let progress = start;
  let limit = Math.min(FIRST_CHUNK_ROWS, chunkSize);
  while (!progress.isCopied) {
    const earlier = progress.parts;
    const snapshot = await capture.openSnapshot();
    const endsAt = performance.now() + LONGEST_SNAPSHOT_MS;
    let whileHeldUp: NodeJS.Timeout | undefined;
    let isOpen = true;
    const close = (): void => void (isOpen && ((isOpen = false), snapshot.close()));
    try {
      do {
        const rows = await snapshot.rowsAfter(progress.parts.at(-1)?.upTo, limit);
        const isCopied = rows.length < limit;
        const upTo = isCopied ? undefined : capture.keyOf(rows.at(-1)!);
        progress = { ...progress, isCopied, parts: [...earlier, { view: snapshot.view, upTo }] };
        limit = Math.min(chunkSize, limit * 4, Math.ceil((CHUNK_BYTES * limit) / (bytesOf(rows) + 1)));
        whileHeldUp = setTimeout(close, Math.max(0, endsAt - performance.now())).unref();
        yield { changes: rows.map((after) => ({ kind: 'row', after })), progress };
        clearTimeout(whileHeldUp);
      } while (!progress.isCopied && isOpen && performance.now() < endsAt);
    } finally {
      clearTimeout(whileHeldUp);
      close();
    }
  }
  return progress;
}

function bytesOf(rows: readonly DatabaseRow[]): number {
  let bytes = 0;
  for (const row of rows) for (const name in row) bytes += (row[name] as { length?: number } | null)?.length ?? 8;
  return bytes;
}
