// A stored position means something only in the file that it was taken from. Files are told apart by content, so one
// that was copied, touched or added to still resumes.

import { crc32 } from 'node:zlib';
import { UsageError } from '@millrace/core';
import { fileSystemOf } from '@millrace/files';
import type { Part } from '../formats/file-format.ts';
import type { FileRange } from './file-splits.ts';
import { statReadable, type ListedFile } from './list-files.ts';

const SAMPLE_BYTES = 4096;

export class FileChangedError extends UsageError {}

/** A range, with what its file was like when the job listed it. */
export interface FileSplit extends FileRange {
  /** The format's own description of the range. Absent for a whole file. */
  readonly part?: Part;
  readonly size: number;
  readonly changeTime: number;
  readonly writeTime: number;
  readonly version?: string;
  /** Of a file that has no version: a checksum of its start and the range's edges. */
  readonly sample?: number;
}

/** The checksum of a split's bytes from its start up to `end`. */
export interface Seen {
  readonly end: number;
  readonly checksum: number;
}

export async function toSplit({ file, status }: ListedFile, part?: Part): Promise<FileSplit> {
  const { size, changeTime, writeTime, version } = status;
  const range = { file, start: part?.start ?? 0, end: Math.min(size, part?.end ?? size) };
  const mark = version === undefined ? { sample: await sample(range) } : { version };
  return { ...range, part, size, changeTime, writeTime, ...mark };
}

/** Adds the chunk that was read at `position`, as far as it is new and leaves no gap. */
export function see(seen: Seen, chunk: Buffer, position: number): Seen {
  const end = position + chunk.length;
  if (end <= seen.end || position > seen.end) return seen;
  return { end, checksum: crc32(chunk.subarray(seen.end - position), seen.checksum) };
}

/** What has been seen is read again only if the file system says that the file was written to. */
export async function assertUnchanged(split: FileSplit, seen: Seen): Promise<void> {
  const { file, start } = split;
  const { size, changeTime, version } = await statReadable(file);
  if (version !== split.version) throw wasReplaced(file);
  if (size < split.size) throw becameShorter(file);
  if (version === undefined && (await sample(split)) !== split.sample) throw wasReplaced(file);
  const isUntouched = changeTime === split.changeTime && size === split.size && seen.end <= size;
  if (!isUntouched && (await checksum(file, start, seen.end)) !== seen.checksum) throw wasReplaced(file);
}

export function wasReplaced(file: string): UsageError {
  return changed(file, 'was replaced or rewritten');
}

export function becameShorter(file: string): UsageError {
  return changed(file, 'became shorter');
}

function changed(file: string, how: string): UsageError {
  return new FileChangedError(
    `${file} ${how} after the job started, so the job's position in it no longer holds. ` +
      'Put the original file back, or run the job from the beginning, without its checkpoints',
  );
}

async function sample({ file, start, end }: FileRange): Promise<number> {
  let sum = 0;
  for (const offset of [0, start, end])
    sum = await checksum(file, Math.max(0, offset - SAMPLE_BYTES), Math.min(end, offset + SAMPLE_BYTES), sum);
  return sum;
}

export async function checksum(file: string, start: number, end: number, before = 0): Promise<number> {
  let sum = before;
  for await (const chunk of (await fileSystemOf(file)).read(file, start, end)) sum = crc32(chunk, sum);
  return sum;
}
