import { UsageError, type Source } from '@millrace/core';
import type { Format } from '../formats/format.ts';
import { text } from '../formats/text.ts';
import { assertUnchanged, toSplit, type FileSplit } from './file-changes.ts';
import { resolveOptions, type FileOptions } from './file-options.ts';
import { balance, splitFile } from './file-splits.ts';
import { LineCounter } from './line-counter.ts';
import { listFiles } from './list-files.ts';
import { readLines, startOf, type FileCursor } from './read-lines.ts';
import { RecordLines } from './record-lines.ts';

/** A smaller split saves no time, and holds the watermark back until it is read. */
const MIN_SPLIT_BYTES = 2 ** 20;

/** The records of a UTF-8 file, or of every file under a folder. */
export function fileSource<T>(options: FileOptions<T>): Source<T> {
  return splitFileSource(resolveOptions(options, 'fileSource'), MIN_SPLIT_BYTES);
}

export function textFileSource(path: string): Source<string> {
  return splitFileSource(resolveOptions({ path, format: text() }, 'readTextFile'), MIN_SPLIT_BYTES);
}

export function splitFileSource<T>(
  { path, format }: FileOptions<T>,
  minSplitBytes: number,
): Source<T, FileSplit, FileCursor> {
  let counter = new LineCounter();
  const recordLines = new WeakMap<FileSplit, RecordLines>();
  const lineNumber = (split: FileSplit, line: number): number => counter.linesBefore(split) + line + 1;

  function lineOfRecord(split: FileSplit, index: number): number {
    if (!format.ignores) return index;
    if (!recordLines.has(split)) recordLines.set(split, new RecordLines(split, format.ignores.bind(format)));
    return recordLines.get(split)!.lineOf(index);
  }

  return {
    name: `${format.name} file`,
    identity: path,
    bounded: true,
    splits(parallelism) {
      // The files may have changed since an earlier run.
      counter = new LineCounter();
      const ranges = listFiles(path).flatMap((listed) =>
        splitFile(listed, Math.min(parallelism, Math.floor(listed.size / minSplitBytes))),
      );
      return balance(ranges, parallelism).map(toSplit);
    },
    *read(split, { cursor = startOf(split) }) {
      assertUnchanged(split, cursor.seen);
      const describeLine = (line: number): string => `Line ${lineNumber(split, line)} of ${split.file}`;
      for (const { lines, next } of readLines(split, cursor, describeLine)) {
        yield { records: parseLines(format, lines, (index) => describeLine(next.lines - lines.length + index)), next };
      }
    },
    describe: ({ file, start, end, last }) => (start === 0 && last ? file : `${file}, bytes ${start} to ${end}`),
    locate: (split, index) => ({ file: split.file, line: lineNumber(split, lineOfRecord(split, index)) }),
  };
}

function parseLines<T>(format: Format<T>, lines: readonly string[], describeLine: (index: number) => string): T[] {
  const records: T[] = [];
  let index = 0;
  try {
    for (; index < lines.length; index++) if (!format.ignores?.(lines[index])) records.push(format.parse(lines[index]));
  } catch (error) {
    const fault = error instanceof UsageError ? error.message : `cannot be read: ${String(error)}`;
    // Reading it again would give the same, so the job must not restart for it.
    throw new UsageError(`${describeLine(index)} ${fault}`);
  }
  return records;
}
