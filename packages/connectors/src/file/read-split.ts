import { describePosition, UsageError, type Batch, type Position } from '@millrace/core';
import { fileSystemOf, hasCode } from '@millrace/files';
import { RecordFault, type Input } from '../formats/file-format.ts';
import { assertUnchanged, becameShorter, see, type FileSplit, type Seen, wasReplaced } from './file-changes.ts';
import { MoreToCome, toInput, type Decoding } from './file-input.ts';
import { isGzip } from './gunzip.ts';
import type { SourceSettings } from './source-options.ts';

export interface FileCursor {
  /** The format's. */
  readonly at: unknown;
  readonly seen: Seen;
}

export interface StoredFile {
  readonly file: string;
  readonly size: number;
  readonly version?: string;
  /**
   * With this, the input stops at `size`, and this is asked there whether the file goes on. Without it, reading goes on
   * past `size`, since a file may have grown or, as in /proc, report no size.
   */
  readonly goesOn?: () => Promise<boolean>;
}

export async function* readSplit<T>(
  settings: SourceSettings<T>,
  split: FileSplit & StoredFile,
  cursor: FileCursor | undefined,
  mayResume = true,
): AsyncGenerator<Batch<T, FileCursor>, void> {
  let seen = cursor?.seen ?? { end: split.start, checksum: 0 };
  await assertUnchanged(split, seen);
  const input = await openInput(split, settings, (chunk, position) => {
    seen = mayResume ? see(seen, chunk, position) : { end: Math.max(seen.end, position + chunk.length), checksum: 0 };
  });
  for await (const { records, offsets, next } of settings.files.read(input, split.part, cursor?.at)) {
    yield { records, offsets, next: { at: next, seen } };
  }
}

export async function openInput(
  { file, size, version, goesOn }: StoredFile,
  decoding: Decoding,
  onChunk?: (chunk: Buffer, position: number) => void,
): Promise<Input> {
  const system = await fileSystemOf(file);
  const explain = (error: unknown): never => {
    throw hasCode(error, 'ESTALE') && version !== undefined ? wasReplaced(file) : error;
  };
  async function* chunks(start: number, end = Infinity): AsyncGenerator<Buffer> {
    let position = start;
    try {
      for await (const chunk of system.read(file, start, goesOn ? Math.min(end, size) : end, version)) {
        onChunk?.(chunk, position);
        position += chunk.length;
        yield chunk;
      }
    } catch (error) {
      explain(error);
    }
    if (position < Math.min(end, size)) throw becameShorter(file);
    if (position < size || !(await goesOn?.())) return;
    yield Buffer.alloc(0);
    throw new MoreToCome();
  }
  const readRange = (start: number, end: number): Promise<Buffer> =>
    system.readRange(file, start, Math.min(end, size), version).catch(explain);
  async function read(start: number, end: number): Promise<Buffer> {
    if (end >= size && (await goesOn?.())) throw new MoreToCome();
    const bytes = await readRange(start, end);
    if (bytes.length < Math.min(end, size) - start) throw becameShorter(file);
    return bytes;
  }
  const stored = { name: file, isGzip: isGzip(file, await readRange(0, 3)), chunks, seekable: { size, read } };
  return toInput(stored, decoding);
}

/** Names the place of a `RecordFault`. Reading again would give the same, so the job must not restart for it. */
export async function* withPlaces<Item>(
  batches: AsyncIterable<Item>,
  locate: (offset: number) => Position,
): AsyncGenerator<Item, void> {
  try {
    yield* batches;
  } catch (error) {
    if (!(error instanceof RecordFault)) throw error;
    const { file, ...inFile } = locate(error.offset);
    const place = describePosition(inFile);
    throw new UsageError(`${place[0].toUpperCase()}${place.slice(1)} of ${file} ${error.message}`);
  }
}

/** A batch's offsets, plus `base`. A format that gives none counts its records, of which `before` came earlier. */
export function offsetsOf({ records, offsets }: Batch<unknown, unknown>, before: number, base = 0): number[] {
  return records.map((_, index) => base + (offsets ? offsets[index] : before + index));
}
