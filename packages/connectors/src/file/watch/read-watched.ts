import type { Batch, ReadContext } from '@millrace/core';
import { fileSystemOf, hasCode } from '@millrace/files';
import { LF } from '../../lines/line-ends.ts';
import { FileChangedError } from '../file-changes.ts';
import { MoreToCome } from '../file-input.ts';
import { listFiles, throwOutage } from '../list-files.ts';
import { offsetsOf, openInput, readSplit, type FileCursor } from '../read-split.ts';
import type { SourceSettings } from '../source-options.ts';
import type { WatchedSplit } from './find-new.ts';

export interface WatchCursor extends FileCursor {
  /** How many of the file's records come before it. */
  readonly count: number;
}

/** A split ends with the last whole record if its file has grown, and the next split of that file starts there. */
export async function* readWatched<T>(
  settings: SourceSettings<T>,
  split: WatchedSplit,
  { cursor, warn }: Pick<ReadContext<WatchCursor>, 'cursor' | 'warn'>,
): AsyncGenerator<Batch<T, WatchCursor>, void> {
  const system = await fileSystemOf(settings.path);
  const file = await currentName(settings.path, split);
  const goesOn = async (): Promise<boolean> =>
    !system.isObjectStore && ((await system.stat(file))?.size ?? 0) > split.size;
  try {
    const from = cursor ?? (split.had > 0 ? await passOver(settings, file, split.had) : undefined);
    if (from && !cursor && settings.files.isText && (await system.readRange(file, split.had - 1, split.had))[0] !== LF)
      warn(grew(file));
    let count = from?.count ?? 0;
    for await (const batch of readSplit(settings, { ...split, file, goesOn }, from)) {
      const offsets = split.had > 0 ? offsetsOf(batch, count) : batch.offsets;
      cursor = { ...batch.next, count: (count += batch.records.length) };
      yield { records: batch.records, offsets, next: cursor };
    }
  } catch (error) {
    if (error instanceof MoreToCome) return;
    if (!(error instanceof FileChangedError) && !hasCode(error, 'ENOENT')) throw error;
    const wasRenamed = (await currentName(settings.path, split)) !== file;
    if (wasRenamed) return yield* readWatched(settings, split, { cursor, warn });
    const what = (await system.stat(file)) ? 'rewritten' : 'removed';
    warn(`${file} was ${what} before it had been read to its end, so what it held may not all be in the results`);
  }
}

function grew(file: string): string {
  return (
    `${file} grew after it had been taken as finished. The rest is read now, but a record that was cut may have come ` +
    'in part as well. Write files under a hidden name and rename them, or raise watch.quietFor'
  );
}

async function currentName(path: string, { file, id }: WatchedSplit): Promise<string> {
  const system = await fileSystemOf(file);
  if (system.isObjectStore || (await system.stat(file))?.id === id) return file;
  const listed = await listFiles(path, throwOutage);
  return listed.find(({ status }) => status.id === id)?.file ?? file;
}

/** The cursor after the whole records in a file's first bytes. */
async function passOver<T>(settings: SourceSettings<T>, file: string, size: number): Promise<WatchCursor> {
  const cursor = { at: undefined as unknown, count: 0, seen: { end: 0, checksum: 0 } };
  const input = await openInput({ file, size, goesOn: () => Promise.resolve(true) }, settings);
  try {
    for await (const { records, next } of settings.files.read(input, undefined, undefined)) {
      cursor.at = next;
      cursor.count += records.length;
    }
  } catch (error) {
    if (!(error instanceof MoreToCome)) throw error;
  }
  return cursor;
}
