import { readChunks } from '@millrace/files';
import { CR, LF } from '../lines/line-ends.ts';

/** Counts the lines before a split when first asked, going on from the nearest split that is already counted. */
export class LineCounter {
  readonly #countsByFile = new Map<string, Map<number, number>>();

  linesBefore(file: string, start: number): number {
    if (start === 0) return 0;
    const counts = this.#countsByFile.get(file) ?? new Map<number, number>();
    let lines = counts.get(start);
    if (lines === undefined) {
      const from = Math.max(0, ...[...counts.keys()].filter((offset) => offset < start));
      lines = (counts.get(from) ?? 0) + countLines(file, from, start);
      this.#countsByFile.set(file, counts.set(start, lines));
    }
    return lines;
  }
}

function countLines(file: string, start: number, end: number): number {
  let lines = 0;
  let previous = 0;
  for (const chunk of readChunks(file, start, end)) {
    for (let offset = 0; offset < chunk.length; offset++) {
      const byte = chunk[offset];
      if (byte === CR || (byte === LF && previous !== CR)) lines++;
      previous = byte;
    }
  }
  return lines;
}
