import type { DataStream } from 'millrace';
import { hashText, mix } from './hash.ts';
import { checksumSink } from './measure.ts';

/** A word's counts are 1, 2, 3 and so on in whatever order its records arrive, so the checksum can cover them all. */
export function countWords(lines: DataStream<string>): void {
  lines
    .flatMap((line) => line.split(' '))
    .map((word) => ({ word, count: 1 }))
    .keyBy((w) => w.word)
    .sum('count')
    .sinkTo(checksumSink((w) => mix(hashText(w.word), w.count)));
}
