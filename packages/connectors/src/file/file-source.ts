import { UsageError, type Position, type Source } from '@millrace/core';
import { fileSystemOf, isRemote, limiter } from '@millrace/files';
import type { Input, Seekable } from '../formats/file-format.ts';
import { text } from '../formats/text.ts';
import { toSplit, type FileSplit } from './file-changes.ts';
import { balance } from './file-splits.ts';
import { followingSource } from './follow/following-source.ts';
import { isGlob } from './globs.ts';
import { LineCounter } from './line-counter.ts';
import { listFiles, type ListedFile } from './list-files.ts';
import { openInput, readSplit, withPlaces, type FileCursor } from './read-split.ts';
import { toSourceSettings, type FileSourceOptions } from './source-options.ts';
import { watchingSource } from './watch/watching-source.ts';

/** A smaller split saves no time, and holds the watermark back until it is read. */
const MIN_SPLIT_BYTES = 2 ** 20;

/** The records of a file, of every file under a folder, or of those that a glob matches. */
export function fileSource<T>(options: FileSourceOptions<T>): Source<T> {
  if (options?.watch) return watchingSource(toSourceSettings(options, 'fileSource'), options.watch);
  if (options?.follow) return followingSource(toSourceSettings(options, 'fileSource'), options.follow);
  return splitFileSource(options, MIN_SPLIT_BYTES);
}

export function textFileSource(path: string): Source<string> {
  return splitFileSource({ path, format: text() }, MIN_SPLIT_BYTES, 'readTextFile');
}

export function splitFileSource<T>(
  options: FileSourceOptions<T>,
  minSplitBytes: number,
  caller = 'fileSource',
): Source<T, FileSplit, FileCursor> {
  const settings = toSourceSettings(options, caller);
  const { name, path, files } = settings;
  let counter = new LineCounter();

  async function divide(listed: ListedFile, parallelism: number): Promise<FileSplit[]> {
    const { size, version } = listed.status;
    const count = Math.min(parallelism, Math.floor(size / minSplitBytes));
    const input = count > 1 ? await openInput({ file: listed.file, size, version }, settings) : undefined;
    const parts = input?.seekable && (await files.divide?.(input as Input & { seekable: Seekable }, count));
    return Promise.all(parts?.length ? parts.map((part) => toSplit(listed, part)) : [toSplit(listed)]);
  }

  function locate({ file, part }: FileSplit, offset: number): Position {
    if (!isRemote(file)) return { file, ...files.locate(part, offset, (byte) => counter.linesBefore(file, byte)) };
    // Counting the lines before the split would mean fetching them.
    let afterByte = 0;
    const inSplit = files.locate(part, offset, (byte) => ((afterByte = byte), 0));
    return { file, ...inSplit, ...(afterByte > 0 && { afterByte }) };
  }

  return {
    name,
    identity: path,
    bounded: true,
    async splits(parallelism) {
      // The files may have changed since an earlier run.
      counter = new LineCounter();
      const found = await listFiles(path, (fault) => {
        throw fault;
      });
      if (found.length === 0 && (await isGlob(path))) throw new UsageError(`No file matches ${path}`);
      const inTurn = limiter((await fileSystemOf(path)).concurrency);
      const splits = await Promise.all(found.map((listed) => inTurn(() => divide(listed, parallelism))));
      return balance(splits.flat(), parallelism);
    },
    read: (split, { cursor, neverResumes }) =>
      withPlaces(readSplit(settings, split, cursor, !neverResumes), (offset) => locate(split, offset)),
    extent({ start, end, part }, cursor) {
      const total = end - start;
      if (!cursor) return { read: 0, total };
      return { read: files.shareRead ? total * files.shareRead(part, cursor.at) : cursor.seen.end - start, total };
    },
    describe: ({ file, start, end, part }) => (part ? `${file}, bytes ${start} to ${end}` : file),
    locate,
  };
}
