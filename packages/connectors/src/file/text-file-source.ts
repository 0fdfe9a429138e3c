import { inspect } from 'node:util';
import { UsageError, type Source } from '@millrace/core';
import { LineDecoder } from '../lines/line-decoder.ts';
import { anyNewline } from '../lines/line-ends.ts';
import { balance, splitFile, type FileSplit } from './file-splits.ts';
import { LineCounter } from './line-counter.ts';
import { listFiles } from './list-files.ts';
import { readChunks } from './read-chunks.ts';

/** A smaller split saves no time, and holds the watermark back until it is read. */
const MIN_SPLIT_BYTES = 2 ** 20;

/** The lines of a UTF-8 file, or of every file under a folder. */
export function textFileSource(path: string, minSplitBytes = MIN_SPLIT_BYTES): Source<string, FileSplit> {
  if (typeof path !== 'string' || path === '') {
    throw new UsageError(`readTextFile needs the path of a file or a folder, not ${inspect(path)}`);
  }
  let counter = new LineCounter();
  const lineNumber = (split: FileSplit, index: number): number => counter.linesBefore(split) + index + 1;
  return {
    name: 'text file',
    bounded: true,
    splits(parallelism) {
      // The files may have changed since an earlier run.
      counter = new LineCounter();
      const splits = listFiles(path).flatMap((listed) =>
        splitFile(listed, Math.min(parallelism, Math.floor(listed.size / minSplitBytes))),
      );
      return balance(splits, parallelism);
    },
    read: (split) => readLines(split, (index) => `Line ${lineNumber(split, index)} of ${split.file}`),
    describe: ({ file, start, end, last }) => (start === 0 && last ? file : `${file}, bytes ${start} to ${end}`),
    locate: (split, index) => ({ file: split.file, line: lineNumber(split, index) }),
  };
}

function* readLines(split: FileSplit, describeLine: (index: number) => string): Generator<string[]> {
  const { file, start, end, last } = split;
  const decoder = new LineDecoder({ ends: anyNewline, atStart: start === 0, describeLine });
  let position = start;
  for (const chunk of readChunks(file, start, last ? Infinity : end)) {
    position += chunk.length;
    const lines = decoder.push(chunk);
    if (lines.length > 0) yield lines;
  }
  if (position < end) throw new UsageError(`${file} became shorter while the job was reading it`);
  const lines = decoder.end();
  if (lines.length > 0) yield lines;
}
